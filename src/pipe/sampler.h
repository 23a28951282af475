/* A tap: a small picture from the middle of the pipe, and the way to it from the finished one. */
#pragma once

#include "metol/measuring.h"
#include "metol/reading.h"
#include "pipe/pipe.h"

typedef struct {
    int width, height;
    mt_rgb *pixels; /* always RGB */
    mt_matrix to_xyz;
} mt_tap;

struct mt_sampler {
    mt_pipe *whole, *part; /* the first is only planned, and the second ends at the tap */
    const mt_node *node;   /* the tapped module's, in the whole pipe */
    mt_tap tap;
    mt_key key; /* of the tap's pixels */
};

/* A tone mapper that was off takes the place of the others, or it would measure their output. */
gboolean mt_edit_switch_on(mt_edit *edit, const char *module, GError **error);

/* Plans the pipe with the module switched on, and finds its node. */
const mt_node *mt_pipe_update_for(mt_pipe *pipe, const mt_edit *edit, const mt_view *view,
                                  GError **error);

/* Sets `node` and `tap`. `kind` is MT_VIEW_INPUT, MT_VIEW_OUTPUT or MT_VIEW_GUIDE. */
gboolean mt_sampler_tap(mt_sampler *sampler, const mt_edit *edit, const char *module,
                        mt_view_kind kind, GError **error);

/* The tap's pixels that lie under an area of the finished picture, as mt_rgb. `smooths` is as for
 * MT_PICKER_SMOOTHS. */
GArray *mt_sampler_gather(const mt_sampler *sampler, mt_edges area, gboolean smooths,
                          GError **error);

/* Of such pixels, which it first takes to Lab if asked to. It borrows them. */
mt_reading mt_sampler_read(const mt_sampler *sampler, GArray *pixels, gboolean as_lab);
