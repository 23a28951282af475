/* Nodes, and what the host offers a module's commit_params(). */
#include "pipe/node.h"

#include "common/conf.h"
#include "edit/captions.h"
#include "edit/roles.h"
#include "metol/clones.h"
#include "metol/device.h"
#include "metol/error.h"
#include "metol/profile.h"
#include "metol/variables.h"
#include "pipe/ports.h"

/* ---- What a piece owns ---- */

typedef struct {
    void *object;
    GDestroyNotify destroy;
    mt_pipe *pipe; /* for a table, whose budget it counts against */
    gsize size;
} owned_object;

static void destroy_owned(void *data)
{
    const owned_object *owned = data;
    if (owned->pipe) {
        owned->pipe->table_size -= (double)owned->size;
        mt_mirrors_forget(owned->pipe->mirrors, owned->object);
    }
    if (owned->object)
        owned->destroy(owned->object);
}

void *mt_piece_own(mt_piece *piece, void *object, GDestroyNotify destroy)
{
    const owned_object owned = {object, destroy};
    g_array_append_val(mt_node_of(piece)->owned, owned);
    return object;
}

static mt_image new_table(mt_piece *piece, mt_rect rect, int planes, mt_mirrored kind)
{
    const mt_node *node = mt_node_of(piece);
    const int plane = rect.width * rect.height;
    const gsize size = sizeof(float) * plane * planes;
    const owned_object table = {g_malloc0(size), g_free, node->pipe, size};
    g_array_append_val(node->owned, table);
    node->pipe->table_size += (double)size;
    mt_mirrors_declare(node->pipe->mirrors, mt_host_bytes(table.object, size), kind);
    return (mt_image){table.object, {rect.x, rect.y, rect.width, plane, planes}, rect};
}

mt_image mt_piece_table(mt_piece *piece, mt_rect rect, int planes)
{
    return new_table(piece, rect, planes, MT_MIRRORS_TABLE);
}

mt_image mt_piece_device_table(mt_piece *piece, mt_rect rect, int planes)
{
    return new_table(piece, rect, planes, MT_MIRRORS_RESIDENT);
}

void mt_piece_drop_table(mt_piece *piece, mt_image table)
{
    const mt_node *node = mt_node_of(piece);
    for (guint i = node->owned->len; i-- > 0;)
        if (g_array_index(node->owned, owned_object, i).object == table.data)
            g_array_remove_index(node->owned, i);
}

/* ---- What it may ask and tell ---- */

void mt_piece_log(const mt_piece *piece, mt_log_topic topic, const char *format, ...)
{
    const mt_node *node = mt_node_of(piece);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    mt_log(&node->pipe->context->logger, topic, "%s: %s", node->name, line);
}

const char *mt_piece_conf(const mt_piece *piece, const char *key)
{
    return g_hash_table_lookup(mt_node_of(piece)->pipe->context->conf, key);
}

char *mt_piece_variable(const mt_piece *piece, const char *name)
{
    return mt_caption_variable(mt_node_of(piece)->pipe->committed_edit, &piece->in, name);
}

mt_interpolator mt_piece_scaling_interpolator(const mt_piece *piece)
{
    return mt_node_of(piece)->pipe->context->scaling_interpolator;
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
    return g_hash_table_lookup(mt_node_of(piece)->pipe->shapes, GINT_TO_POINTER(id));
}

void mt_piece_forecast(mt_piece *piece, mt_forecast forecast)
{
    mt_forecast *own = &mt_node_of(piece)->forecast;
    own->survey_halo = MAX(own->survey_halo, forecast.survey_halo);
    own->table_bytes += forecast.table_bytes;
}

mt_rect mt_piece_input_for(const mt_piece *piece, mt_rect out)
{
    const mt_iop *iop = mt_node_of(piece)->iop;
    switch (piece->footprint) {
    case MT_FOOTPRINT_LOCAL:
        return iop->modify_roi_in ? iop->modify_roi_in(piece, out)
                                  : mt_rect_grow(out, piece->halo, piece->halo);
    case MT_FOOTPRINT_WARP:
        return iop->modify_roi_in(piece, out);
    case MT_FOOTPRINT_WHOLE:
        return mt_rect_grow(mt_signal_frame(&piece->in), piece->halo, piece->halo);
    default:
        return out;
    }
}

/* ---- A node's life ---- */

static mt_node *allocate(mt_pipe *pipe, const mt_iop *iop, const char *program,
                         const mt_node_spec *spec)
{
    const mt_signal in = *mt_pipe_signal(pipe, mt_pipe_end(pipe));
    const char *name = spec->iop->info.name;
    mt_node *node = g_new(mt_node, 1);
    *node = (mt_node){
        .piece = {.photo = pipe->photo,
                  .in = in,
                  .out = in,
                  .mask_id = spec->mask_id,
                  .interpolator = pipe->context->warp_interpolator,
                  .data = g_malloc0(iop->data_size),
                  .surveys = iop->analyse != NULL},
        .pipe = pipe,
        .stage = mt_pipe_end(pipe),
        .iop = iop,
        .instance = spec->instance,
        .name = spec->instance ? g_strdup_printf("%s.%d", name, spec->instance) : g_strdup(name),
        .program = g_strdup(program),
        .owned = g_array_new(FALSE, FALSE, sizeof(owned_object)),
        .given = g_ptr_array_new_with_free_func(g_free),
        .taken = g_ptr_array_new(),
        .clones = g_array_new(FALSE, FALSE, sizeof(mt_clone)),
    };
    g_array_set_clear_func(node->owned, destroy_owned);
    mt_piece_own(&node->piece, g_hash_table_ref(pipe->shapes), (GDestroyNotify)g_hash_table_unref);
    return node;
}

static void commit(mt_node *node, const void *params)
{
    mt_piece *piece = &node->piece;
    if (!node->iop->commit_params(piece, params, &node->refusal) ||
        !mt_check_size(piece->out.width, piece->out.height, &node->refusal))
        g_prefix_error(&node->refusal, "%s: ", node->name);
    if (node->iop->analyse && (piece->footprint != MT_FOOTPRINT_NONE || node->given->len > 0))
        node->state = MT_NODE_COMMITTED;
}

static gboolean check_blending(const mt_node *module, GError **error)
{
    const mt_signal *in = &module->piece.in, *out = &module->piece.out;
    if (in->planes != out->planes || in->width != out->width || in->height != out->height)
        return mt_fail(error, MT_ERROR_USAGE, "%s cannot be blended", module->iop->info.name);
    return TRUE;
}

/* The planner and the scheduler see one local module in place of the two. */
static mt_node *blend(mt_node *module, const mt_node_spec *spec)
{
    const mt_plugin *plugin =
        check_blending(module, &module->refusal)
            ? mt_plugins_get(module->pipe->context->plugins, "blend", &module->refusal)
            : NULL;
    if (!plugin)
        return module;
    mt_node *node = allocate(module->pipe, plugin->iop, plugin->program, spec);
    node->inner = module;
    node->forecast = module->forecast;
    commit(node, spec->blending);
    node->piece.surveys += mt_node_surveys(module);
    node->piece.keep_input |= module->piece.keep_input;
    node->piece.analysis_bytes += module->piece.analysis_bytes;
    return node;
}

mt_node *mt_node_new(mt_pipe *pipe, const mt_node_spec *spec)
{
    mt_node *node = allocate(pipe, spec->iop, spec->program, spec);
    commit(node, spec->params);
    if (node->refusal)
        return node;
    if (spec->draft_scale > 0)
        spec->iop->coarsen(&node->piece, spec->draft_scale);
    return spec->blending ? blend(node, spec) : node;
}

gboolean mt_node_analyse(mt_node *node, GError **error)
{
    if (node->state != MT_NODE_COMMITTED)
        return TRUE;
    const gboolean done = (!node->inner || mt_node_analyse(node->inner, error)) &&
                          node->iop->analyse(&node->piece, error);
    node->state = done ? MT_NODE_ANALYSED : MT_NODE_BROKEN;
    return done;
}

void mt_node_free(void *node)
{
    mt_node *self = node;
    g_clear_pointer(&self->inner, mt_node_free);
    g_array_unref(self->owned);
    g_ptr_array_unref(self->given);
    g_ptr_array_unref(self->taken);
    g_array_unref(self->clones);
    g_clear_error(&self->refusal);
    g_free(self->piece.data);
    g_free(self->name);
    g_free(self->program);
    g_free(self);
}
