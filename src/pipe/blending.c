#include "pipe/blending.h"

#include "metol/error.h"

static gboolean keeps_pixels_in_place(const mt_node *node)
{
    const mt_signal *in = &node->piece.in, *out = &node->piece.out;
    return !node->iop->trace && in->planes == out->planes && in->width == out->width &&
           in->height == out->height;
}

gboolean mt_pipe_blend_last(mt_pipe *pipe, const mt_recipe_entry *entry, GError **error)
{
    const int last = mt_pipe_end(pipe) - 1;
    if (!keeps_pixels_in_place(mt_pipe_node(pipe, last)))
        return mt_fail(error, MT_ERROR_USAGE, "%s cannot be blended",
                       entry->plugin->iop->info.name);
    const mt_plugin *plugin = mt_plugins_get(pipe->context->plugins, "blend", error);
    if (!plugin)
        return FALSE;
    mt_node *inner = g_ptr_array_steal_index(pipe->nodes, last);
    mt_node *node = mt_node_new(pipe, plugin->iop, plugin->program, 0);
    node->inner = inner;
    g_free(node->name);
    node->name = g_strdup(inner->name);
    g_ptr_array_add(pipe->nodes, node);
    if (plugin->iop->commit_params(&node->piece, entry, error))
        return TRUE;
    g_prefix_error(error, "%s: ", node->name);
    g_ptr_array_set_size(pipe->nodes, last);
    return FALSE;
}

gboolean mt_pipe_append_details(mt_pipe *pipe, const mt_recipe *recipe, GError **error)
{
    for (guint i = 0; i < recipe->entries->len; i++) {
        const mt_blend_params *blend = &g_array_index(recipe->entries, mt_recipe_entry, i).blend;
        if (blend->mask_mode <= MT_MASK_UNIFORM || blend->details == 0)
            continue;
        const mt_plugin *plugin = mt_plugins_get(pipe->context->plugins, MT_DETAILS_PLUGIN, error);
        return plugin && mt_pipe_append(pipe, plugin->iop, plugin->program, 0, NULL, error);
    }
    return TRUE;
}
