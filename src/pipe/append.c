#include "pipe/append.h"

#include "metol/error.h"
#include "pipe/convert.h"
#include "pipe/planes.h"

static mt_key add_shape(mt_key key, GHashTable *shapes, int id)
{
    const mt_shape *shape = g_hash_table_lookup(shapes, GINT_TO_POINTER(id));
    if (!shape)
        return key;
    const int header[] = {shape->id, shape->kind, shape->use, shape->count};
    key = MT_KEY_ADD(MT_KEY_ADD(key, header), shape->source);
    key = mt_key_add(key, shape->points, shape->count * mt_shape_info(shape->kind)->params_size);
    for (int i = 0; i < shape->count && shape->kind == MT_SHAPE_GROUP; i++)
        key = add_shape(key, shapes, shape->members[i].formid);
    return key;
}

static mt_key settings_of(const mt_pipe *pipe, const mt_node_spec *spec)
{
    const gintptr header[] = {(gintptr)spec->iop, spec->instance, spec->mask_id};
    mt_key key = MT_KEY_ADD(MT_KEY_ADD((mt_key){0}, header), spec->draft_scale);
    key = mt_key_add(key, spec->params, spec->iop->info.params_size);
    if (spec->blending)
        key = MT_KEY_ADD(key, *spec->blending);
    return add_shape(key, pipe->shapes, spec->mask_id);
}

/* A refusal is cached too, since it may have taken a search of files. */
static mt_node *find_or_make(mt_pipe *pipe, const mt_node_spec *spec)
{
    const int end = mt_pipe_end(pipe);
    const mt_key settings = settings_of(pipe, spec);
    const mt_key key = MT_KEY_ADD(end ? mt_pipe_node(pipe, end - 1)->key : (mt_key){0}, settings);
    mt_node *node = mt_cache_find_node(pipe->cache, key);
    if (!node) {
        node = mt_node_new(pipe, spec);
        node->settings = settings;
        node->key = key;
        mt_cache_add_node(pipe->cache, node);
    }
    return node;
}

gboolean mt_pipe_append(mt_pipe *pipe, const mt_node_spec *spec, GError **error)
{
    const mt_input input = spec->iop->input;
    const gboolean is_mosaic = mt_pipe_signal(pipe, mt_pipe_end(pipe))->cfa.period != 0;
    if (input == MT_INPUT_MOSAIC && !is_mosaic)
        return TRUE;
    if (input != MT_INPUT_MOSAIC && input != MT_INPUT_ANY) {
        if (is_mosaic)
            return mt_fail(error, MT_ERROR_USAGE, "%s needs a demosaiced picture",
                           spec->iop->info.name);
        if (input != MT_INPUT_GREY_OR_RGB)
            mt_pipe_set_planes(pipe, 3);
        mt_pipe_convert(pipe, input == MT_INPUT_LAB);
    }
    mt_node *node = find_or_make(pipe, spec);
    if (node->refusal)
        g_propagate_error(error, g_error_copy(node->refusal));
    else
        g_ptr_array_add(pipe->nodes, node);
    return !node->refusal;
}
