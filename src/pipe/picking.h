/* The parts of mt_sampler_pick() that have files of their own. */
#pragma once

#include "pipe/sampler.h"

/* Stores a block that a tool's hook has changed, with each changed value within its range. */
gboolean mt_edit_take_measured(mt_edit *edit, const char *module, void *params, GError **error);

/* `channel` is what follows "blend." in the picker's name. */
gboolean mt_sampler_pick_range(mt_sampler *sampler, mt_edit *edit, const char *module,
                               const char *channel, mt_edges area, GError **error);

/* The straight edges in a tap, longest first, as pairs of mt_point in its pixels. */
GArray *mt_tap_find_lines(const mt_tap *tap);
