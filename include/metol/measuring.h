/* The modules' tools, for programs: pickers, histograms and handles. The rules of metol.h for
 * ownership and threads hold here too. `module` is an address, as for mt_edit_set(), and may be
 * off. Places are shares of the width and height of the picture as it is exported. */
#pragma once

#include "metol.h"
#include "tools.h"

G_BEGIN_DECLS

/* ---- A sampler develops a small picture up to one module, and keeps what it can for its next
 * call. Its edits are those of its context and photo. ---- */

typedef struct mt_sampler mt_sampler;

mt_sampler *mt_sampler_new(mt_context *context, const mt_photo *photo);
void mt_sampler_free(mt_sampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mt_sampler, mt_sampler_free)
/* As mt_pipe_watch(). */
void mt_sampler_watch(mt_sampler *sampler, mt_progress_func progress, void *user_data);

typedef struct {
    /* One of the module's pickers, or NULL for its automatic setting. A module that sets the white
     * balance has "grey". "blend.CHANNEL" and "blend.output.CHANNEL" set a range of a parametric
     * mask; docs/tools.md lists the channels. */
    const char *picker;
    mt_edges area; /* default: the whole picture */
    int curve;     /* of the module's graph */
    /* For a picker of lines, in place of those that it would find. Their ends are in shares of the
     * sensor, as mt_pipe_to_sensor() gives them. */
    const mt_point (*lines)[2];
    int line_count;
    MT_RESERVED(4);
} mt_pick;

/* Changes the edit as the picker says, and switches the module on; a tone mapper that was off
 * takes the place of the others. Fails with MT_ERROR_USAGE if the
 * area gives no setting, as black gives no exposure. */
gboolean mt_sampler_pick(mt_sampler *sampler, mt_edit *edit, const char *module,
                         const mt_pick *pick, GError **error);

/* The same with a sampler of its own. */
gboolean mt_edit_pick(mt_edit *edit, const char *module, const mt_pick *pick, GError **error);

/* NULL if the module has no such picker. */
const mt_picker *mt_module_picker(const mt_module_info *module, const char *name);

/* For each pixel of a small picture, where it lies on the axis of a module's graph. */
typedef struct {
    int width, height;
    float *places; /* row after row; NaN where the module has no input */
} mt_map;

/* `side` is the most pixels on a side. Without the role `graph`, the axis is that of
 * mt_edit_get_response(). Free with g_free. */
mt_map *mt_sampler_map(mt_sampler *sampler, const mt_edit *edit, const char *module, int curve,
                       int side, GError **error);

/* ---- What a module does to greys ---- */

#define MT_RESPONSE_GREY 0.1845f
/* In EV from that. */
#define MT_RESPONSE_DARKEST (-8)
#define MT_RESPONSE_BRIGHTEST 8

/* The luminances that it makes of `count` greys, in even steps between those two. */
gboolean mt_edit_get_response(const mt_edit *edit, const char *module, float *values, int count,
                              GError **error);

/* ---- Handles, for a module with that role. These update a pipe from mt_pipe_new_following(),
 * which they only plan. ---- */

gboolean mt_pipe_get_sketch(mt_pipe *pipe, const mt_edit *edit, const char *module,
                            mt_sketch *sketch, GError **error);
/* For a drag, give it a copy of the edit as it was at the start, each time. */
gboolean mt_pipe_move_handle(mt_pipe *pipe, mt_edit *edit, const char *module, int handle,
                             mt_point to, GError **error);

/* ---- Quick sliders. `slider` is one of the module's own. ---- */

double mt_edit_get_quick(const mt_edit *edit, const char *module, const mt_quick_slider *slider);
/* It switches the module on or off as needed. */
gboolean mt_edit_set_quick(mt_edit *edit, const char *module, const mt_quick_slider *slider,
                           double value, GError **error);

/* ---- Words for a history ---- */

/* Such as "contrast 1.8", or NULL if there is nothing to say. Free with g_free. */
char *mt_edit_describe_change(const mt_edit *before, const mt_edit *after);
/* Whether a step of mt_edit_list_steps() is only darktable's own bookkeeping. */
gboolean mt_context_is_bookkeeping(const mt_context *context, const char *step);

G_END_DECLS
