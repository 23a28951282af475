/* Blending in the chain. A module that blends becomes the inner node of one that runs the plugin
 * in src/blend, so the planner and the scheduler see one local module. */
#pragma once

#include "pipe/pipe.h"

/* Wraps the pipe's last node, which is that of `entry`. */
gboolean mt_pipe_blend_last(mt_pipe *pipe, const mt_recipe_entry *entry, GError **error);
/* Appends the node that measures detail, if an entry's mask needs it. */
gboolean mt_pipe_append_details(mt_pipe *pipe, const mt_recipe *recipe, GError **error);

#define MT_DETAILS_PLUGIN "details"
