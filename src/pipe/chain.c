#include "pipe/chain.h"

#include "metol/error.h"
#include "pipe/append.h"
#include "pipe/convert.h"
#include "pipe/cost.h"
#include "pipe/planes.h"
#include "pipe/ports.h"
#include "pipe/report.h"
#include "pipe/resample.h"

/* One walk along a recipe. */
typedef struct {
    mt_pipe *pipe;
    const mt_recipe *recipe;
    const mt_scaling *scaling;
    double scale;
    gboolean is_for_size; /* only the picture's full size is wanted */
    gboolean is_quiet;    /* another walk tells of what is left out */
} walk;

static const mt_signal *last_signal(const mt_pipe *pipe)
{
    return mt_pipe_signal(pipe, mt_pipe_end(pipe));
}

/* ---- The nodes ---- */

static gboolean needs_details(const mt_recipe *recipe)
{
    for (guint i = 0; i < recipe->entries->len; i++) {
        const mt_blend_params *blend = &mt_recipe_at(recipe, i)->blend;
        if (blend->mask_mode > MT_MASK_UNIFORM && blend->details != 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean append_details(mt_pipe *pipe, GError **error)
{
    const mt_plugin *plugin = mt_plugins_get(pipe->context->plugins, "details", error);
    return plugin && mt_pipe_append(pipe, &(mt_node_spec){plugin->iop, plugin->program}, error);
}

/* Those that work on the sensor's own sites come before any scaling, also without a mosaic. */
static gboolean is_sensor_entry(const mt_pipe *pipe, const mt_recipe_entry *entry)
{
    const mt_input input = entry->plugin->iop->input;
    if (pipe->photo->cfa.period || pipe->photo->is_picture)
        return last_signal(pipe)->cfa.period != 0;
    return input == MT_INPUT_ANY || input == MT_INPUT_MOSAIC;
}

/* Enlarging early would only make more work. */
static gboolean scales_early(const mt_scaling *scaling)
{
    return (scaling->early || scaling->draft) && !scaling->upscale;
}

/* A draft lets the module just before the scaling, the demosaicer, do a part of it. */
static gboolean may_coarsen(const walk *w, const mt_recipe_entry *entry)
{
    return entry->plugin->iop->coarsen && w->scaling->draft && scales_early(w->scaling) &&
           w->scale != 1 && last_signal(w->pipe)->cfa.period && !entry->blend.mask_mode &&
           !needs_details(w->recipe);
}

static gboolean append_entry(const walk *w, guint index, GError **error)
{
    const mt_recipe_entry *entry = mt_recipe_at(w->recipe, index);
    const mt_iop *iop = entry->plugin->iop;
    const mt_blending blending = {.params = entry->blend,
                                  .shows_mask = entry->shows_mask,
                                  .ignores_shapes = iop->draws_shapes};
    const mt_node_spec spec = {.iop = iop,
                               .program = entry->plugin->program,
                               .instance = entry->instance,
                               .params = entry->params,
                               .mask_id = entry->blend.mask_id,
                               .blending = entry->blend.mask_mode ? &blending : NULL,
                               .draft_scale = may_coarsen(w, entry) ? w->scale : 0};
    g_autoptr(GError) cause = NULL;
    return mt_pipe_append(w->pipe, &spec, &cause) ||
           (w->is_quiet && w->pipe->context->allow_missing) ||
           mt_context_tolerate(w->pipe->context, g_steal_pointer(&cause), "leaving it out", error);
}

static gboolean append_scaling(const walk *w, GError **error)
{
    mt_pipe_convert(w->pipe, FALSE);
    if (w->scale == 1)
        return TRUE;
    if (last_signal(w->pipe)->cfa.period)
        return mt_fail(error, MT_ERROR_USAGE, "only a demosaiced picture can be scaled");
    return mt_pipe_append_scaling(w->pipe, w->scale / last_signal(w->pipe)->scale, error);
}

static gboolean append_all(const walk *w, GError **error)
{
    mt_pipe *pipe = w->pipe;
    const guint count = w->recipe->entries->len;
    guint next = 0;
    g_ptr_array_set_size(pipe->nodes, 0);
    mt_pipe_normalise(pipe);
    while (next < count && is_sensor_entry(pipe, mt_recipe_at(w->recipe, next)))
        if (!append_entry(w, next++, error))
            return FALSE;
    if (!last_signal(pipe)->cfa.period && needs_details(w->recipe) && !append_details(pipe, error))
        return FALSE;

    while (!scales_early(w->scaling) && next < w->recipe->scale_at)
        if (!append_entry(w, next++, error))
            return FALSE;
    if (!append_scaling(w, error))
        return FALSE;
    pipe->scaled_stage = mt_pipe_end(pipe);

    for (; next < count; next++)
        if ((!w->is_for_size || mt_entry_shapes_picture(mt_recipe_at(w->recipe, next))) &&
            !append_entry(w, next, error))
            return FALSE;
    mt_pipe_convert(pipe, FALSE);
    if (pipe->is_bare && pipe->photo->is_picture)
        mt_pipe_set_planes(pipe, pipe->photo->pixels.channels);
    return TRUE;
}

/* ---- The size ---- */

/* The factor that fits a picture into the box. */
static double fitting_scale(const mt_signal *picture, const mt_scaling *scaling)
{
    const double by_width =
        scaling->max_width ? (double)scaling->max_width / picture->width : INFINITY;
    const double by_height =
        scaling->max_height ? (double)scaling->max_height / picture->height : INFINITY;
    const double scale = MIN(by_width, by_height);
    return isinf(scale) || (scale > 1 && !scaling->upscale) ? 1 : scale;
}

/* As in darktable, a product that falls a rounding error short loses a pixel; but not on the side
 * that was asked for. */
static int fitted_side(int full, double scale, int most)
{
    return mt_scaled_size(full, scale) == most ? most : MAX((int)(full * scale), 1);
}

/* The scale depends on the picture's full size, which only the last node knows. So where there is
 * a box to fit, a first walk finds that size. */
static gboolean append_at_scale(walk *w, GError **error)
{
    mt_pipe *pipe = w->pipe;
    const mt_scaling *scaling = w->scaling;
    walk first = *w;
    first.is_for_size = first.is_quiet = scaling->max_width || scaling->max_height;
    if (!append_all(&first, error))
        return FALSE;
    const mt_signal full = *last_signal(pipe);
    w->scale = fitting_scale(&full, scaling);
    if (!mt_check_size(floor(full.width * w->scale), floor(full.height * w->scale), error))
        return FALSE;
    pipe->width = fitted_side(full.width, w->scale, scaling->max_width);
    pipe->height = fitted_side(full.height, w->scale, scaling->max_height);
    return !first.is_for_size || append_all(w, error);
}

/* ---- What nodes take from later ones ---- */

static void tell_of_end(mt_node *node, mt_rect exported, const mt_signal *end)
{
    for (; node; node = node->inner) {
        node->piece.exported = exported;
        node->piece.output_profile = end->profile;
        node->piece.camera_profile =
            end->camera_profile ? end->camera_profile : node->pipe->camera_profile;
    }
}

static void trace_export(mt_pipe *pipe)
{
    mt_rect rect = {0, 0, pipe->width, pipe->height};
    for (int i = mt_pipe_end(pipe) - 1; i >= 0; i--) {
        mt_node *node = mt_pipe_node(pipe, i);
        tell_of_end(node, rect, last_signal(pipe));
        const mt_node *module = mt_node_module(node);
        if (module->iop->exported_roi_in)
            rect = module->iop->exported_roi_in(&module->piece, rect);
        else if (node->piece.footprint == MT_FOOTPRINT_WARP)
            rect = mt_node_input(node, rect);
        rect = mt_rect_intersect(rect, mt_signal_frame(&node->piece.in));
    }
}

/* It stands for the profiles at the pipe's end, by the settings of the modules that chose them. */
static mt_key key_of_profiles(const mt_pipe *pipe)
{
    mt_key key = {0};
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        const mt_node *node = mt_pipe_node(pipe, i);
        if (node->piece.in.profile != node->piece.out.profile)
            key = MT_KEY_ADD(key, node->settings);
    }
    return key;
}

/* Returns the first stage whose node was analysed for another output, or else the pipe's end. */
static int set_output_keys(mt_pipe *pipe)
{
    mt_key key = key_of_profiles(pipe);
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        mt_node *node = mt_pipe_node(pipe, i);
        key = MT_KEY_ADD(MT_KEY_ADD(key, node->settings), node->piece.exported);
        if (node->state == MT_NODE_BROKEN ||
            (node->state == MT_NODE_ANALYSED && !mt_key_equal(key, node->output_key)))
            return i;
        node->output_key = key;
    }
    return mt_pipe_end(pipe);
}

/* A node depends a little on what follows it: on the part that is exported, on the last profiles,
 * and on whether its ports are taken. That is known only at the chain's end. An analysis cannot be
 * run twice, so a cached node that turns out to be outdated is dropped, and made again. */
static gboolean build_colours(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                              GError **error)
{
    mt_mirrors_begin_chain(pipe->mirrors);
    g_clear_pointer(&pipe->shapes, g_hash_table_unref);
    pipe->shapes = g_hash_table_ref(recipe->shapes);
    pipe->avoids_device = FALSE;
    walk w = {.pipe = pipe, .recipe = recipe, .scaling = scaling, .scale = 1};
    for (gboolean done = append_at_scale(&w, error); done; done = append_all(&w, error)) {
        trace_export(pipe);
        const int outdated = mt_imin(set_output_keys(pipe), mt_pipe_connect_ports(pipe));
        if (outdated == mt_pipe_end(pipe)) {
            mt_cache_collect(pipe->cache, pipe->nodes);
            mt_pipe_count_costs(pipe);
            mt_report_chain(pipe);
            return TRUE;
        }
        mt_cache_drop_from(pipe->cache, outdated);
        w.is_quiet = TRUE;
    }
    return FALSE;
}

/* ---- Alpha, which follows only the modules that move pixels ---- */

static gboolean moves_pixels(const mt_pipe *pipe, const mt_recipe_entry *entry)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        const mt_node *node = mt_pipe_node(pipe, i);
        if (node->iop == entry->plugin->iop && node->piece.footprint == MT_FOOTPRINT_WARP)
            return TRUE;
    }
    return FALSE;
}

static gboolean build_alpha(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                            GError **error)
{
    g_autoptr(GArray) borrowed = g_array_new(FALSE, FALSE, sizeof(mt_recipe_entry));
    mt_recipe moving = {g_array_append_vals(borrowed, recipe->entries->data, recipe->entries->len),
                        recipe->scale_at, recipe->shapes};
    for (guint i = recipe->entries->len; i-- > 0;)
        if (!moves_pixels(pipe, mt_recipe_at(recipe, i)))
            mt_recipe_remove(&moving, i);
    if (!pipe->alpha)
        pipe->alpha = mt_pipe_new_empty(pipe->context, pipe->photo->alpha, FALSE);
    pipe->alpha->is_bare = TRUE;
    const gboolean is_built = build_colours(pipe->alpha, &moving, scaling, error);
    pipe->alpha->avoids_device = TRUE; /* it is rendered while the device is busy with colours */
    return is_built;
}

gboolean mt_pipe_build(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                       GError **error)
{
    if (scaling->max_width < 0 || scaling->max_height < 0)
        return mt_fail(error, MT_ERROR_USAGE, "the width and the height cannot be negative");
    g_clear_pointer(&pipe->lost_cache, mt_cache_free);
    mt_edit_free(pipe->committed_edit);
    mt_recipe_clear(&pipe->recipe);
    pipe->committed_edit = mt_edit_copy(recipe->edit, pipe->context);
    pipe->recipe = mt_recipe_copy(recipe, pipe->committed_edit);
    pipe->scaling = *scaling;
    return build_colours(pipe, recipe, scaling, error) &&
           (!pipe->photo->alpha || build_alpha(pipe, recipe, scaling, error));
}

gboolean mt_pipe_rebuild(mt_pipe *pipe, GError **error)
{
    mt_cache_drop_pictures_after(pipe->cache, 0);
    pipe->lost_cache = pipe->cache;
    pipe->cache = mt_pipe_new_cache(pipe);
    return build_colours(pipe, &pipe->recipe, &pipe->scaling, error);
}
