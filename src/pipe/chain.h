/* From a recipe to a chain of nodes, with the scaling in its place. */
#pragma once

#include "pipe/pipe.h"

/* Replaces the pipe's chain. What the old one shares with it stays in the cache. */
gboolean mt_pipe_build(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                       GError **error);
/* The same chain, from new nodes. The old ones last until the next chain. */
gboolean mt_pipe_rebuild(mt_pipe *pipe, GError **error);

/* Whether an entry has a say in the picture's size, or in where its pixels lie. */
static inline gboolean mt_entry_shapes_picture(const mt_recipe_entry *entry)
{
    return entry->plugin->iop->trace || entry->plugin->iop->input == MT_INPUT_ANY;
}
