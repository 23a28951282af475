/* Nodes, and what the host offers a module's commit_params(). */
#include "common/conf.h"
#include "metol/error.h"
#include "metol/profile.h"
#include "pipe/blending.h"
#include "pipe/convert.h"
#include "pipe/planes.h"
#include "pipe/worker.h"

typedef struct {
    void *object;
    GDestroyNotify destroy;
    mt_pipe *pipe; /* for a table, whose budget it counts against */
    gsize size;
} owned_object;

static void destroy_owned(void *data)
{
    const owned_object *owned = data;
    if (owned->pipe)
        owned->pipe->table_size -= (double)owned->size;
    if (owned->object)
        owned->destroy(owned->object);
}

void *mt_piece_own(mt_piece *piece, void *object, GDestroyNotify destroy)
{
    const owned_object owned = {object, destroy};
    g_array_append_val(((mt_node *)piece)->owned, owned);
    return object;
}

mt_image mt_piece_table(mt_piece *piece, mt_rect rect, int planes)
{
    const mt_node *node = (const mt_node *)piece;
    const int plane = rect.width * rect.height;
    const gsize size = sizeof(float) * plane * planes;
    const owned_object table = {g_malloc0(size), g_free, node->pipe, size};
    g_array_append_val(node->owned, table);
    node->pipe->table_size += (double)size;
    return (mt_image){table.object, {rect.x, rect.y, rect.width, plane, planes}, rect};
}

void mt_piece_drop_table(mt_piece *piece, mt_image table)
{
    const mt_node *node = (const mt_node *)piece;
    if (node->pipe->device_worker)
        mt_worker_forget_table(node->pipe->device_worker, table);
    for (guint i = node->owned->len; i-- > 0;)
        if (g_array_index(node->owned, owned_object, i).object == table.data)
            g_array_remove_index(node->owned, i);
}

void mt_piece_log(const mt_piece *piece, mt_log_topic topic, const char *format, ...)
{
    const mt_node *node = (const mt_node *)piece;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    mt_log(&node->pipe->context->logger, topic, "%s: %s", node->name, line);
}

const char *mt_piece_conf(const mt_piece *piece, const char *key)
{
    return g_hash_table_lookup(((const mt_node *)piece)->pipe->context->conf, key);
}

mt_interpolator mt_piece_scaling_interpolator(const mt_piece *piece)
{
    return ((const mt_node *)piece)->pipe->context->scaling_interpolator;
}

mt_profile *mt_piece_find_profile(const mt_piece *piece, mt_profile_type type, const char *filename,
                                  const char *kind, GError **error)
{
    g_autofree char *folder =
        g_build_filename(mt_piece_conf(piece, MT_CONF_FOLDER), "color", kind, NULL);
    return mt_profile_new(type, filename, folder, error);
}

const mt_shape *mt_piece_shape(const mt_piece *piece, int id)
{
    return g_hash_table_lookup(((const mt_node *)piece)->pipe->shapes, GINT_TO_POINTER(id));
}

void mt_node_free(void *node)
{
    mt_node *self = node;
    g_clear_pointer(&self->inner, mt_node_free);
    g_array_unref(self->owned);

    g_free(self->piece.data);
    g_free(self->name);
    g_free(self->program);
    g_free(self);
}

mt_node *mt_node_new(mt_pipe *pipe, const mt_iop *iop, const char *program, int instance)
{
    const mt_signal in = *mt_pipe_signal(pipe, mt_pipe_end(pipe));
    mt_node *node = g_new(mt_node, 1);
    *node = (mt_node){
        .piece = {.photo = pipe->photo,
                  .in = in,
                  .out = in,
                  .interpolator = pipe->context->warp_interpolator,
                  .data = g_malloc0(iop->data_size),
                  .surveys = iop->analyse != NULL},
        .pipe = pipe,
        .stage = mt_pipe_end(pipe),
        .iop = iop,
        .name = instance ? g_strdup_printf("%s.%d", iop->info.name, instance)
                         : g_strdup(iop->info.name),
        .program = g_strdup(program),
        .owned = g_array_new(FALSE, FALSE, sizeof(owned_object)),
    };
    g_array_set_clear_func(node->owned, destroy_owned);
    mt_piece_own(&node->piece, g_hash_table_ref(pipe->shapes), (GDestroyNotify)g_hash_table_unref);
    return node;
}

static gboolean append(mt_pipe *pipe, const mt_iop *iop, const char *program, int instance,
                       int mask_id, const void *params, GError **error)
{
    const mt_signal *last = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    if (iop->input == MT_INPUT_MOSAIC && !last->cfa.period)
        return TRUE;
    if (iop->input != MT_INPUT_MOSAIC && iop->input != MT_INPUT_ANY) {
        if (last->cfa.period)
            return mt_fail(error, MT_ERROR_USAGE, "%s needs a demosaiced picture", iop->info.name);
        if (iop->input != MT_INPUT_GREY_OR_RGB)
            mt_pipe_set_planes(pipe, 3);
        mt_pipe_convert(pipe, iop->input == MT_INPUT_LAB);
    }

    mt_node *node = mt_node_new(pipe, iop, program, instance);
    node->piece.mask_id = mask_id;
    g_ptr_array_add(pipe->nodes, node);
    if (iop->commit_params(&node->piece, params, error) &&
        mt_check_size(node->piece.out.width, node->piece.out.height, error))
        return TRUE;
    g_prefix_error(error, "%s: ", node->name);
    g_ptr_array_set_size(pipe->nodes, mt_pipe_end(pipe) - 1);
    return FALSE;
}

gboolean mt_pipe_append(mt_pipe *pipe, const mt_iop *iop, const char *program, int instance,
                        const void *params, GError **error)
{
    return append(pipe, iop, program, instance, 0, params, error);
}

gboolean mt_pipe_append_entry(mt_pipe *pipe, const mt_recipe_entry *entry, GError **error)
{
    const int before = mt_pipe_end(pipe);
    return append(pipe, entry->plugin->iop, entry->plugin->program, entry->instance,
                  entry->blend.mask_id, entry->params, error) &&
           (!entry->blend.mask_mode || mt_pipe_end(pipe) == before ||
            mt_pipe_blend_last(pipe, entry, error));
}

mt_rect mt_node_input(const mt_node *node, mt_rect out)
{
    switch (node->piece.footprint) {
    case MT_FOOTPRINT_LOCAL:
        if (node->iop->modify_roi_in)
            return node->iop->modify_roi_in(&node->piece, out);
        return mt_rect_grow(out, node->piece.halo, node->piece.halo);
    case MT_FOOTPRINT_WARP:
        return node->iop->modify_roi_in(&node->piece, out);
    case MT_FOOTPRINT_WHOLE:
        return mt_rect_grow(mt_signal_frame(&node->piece.in), node->piece.halo, node->piece.halo);
    default:
        return out;
    }
}
