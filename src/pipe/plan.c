/* From an edit to a chain of nodes, with the scaling in its place. */
#include "pipe/plan.h"

#include "metol/error.h"
#include "pipe/blending.h"
#include "pipe/convert.h"
#include "pipe/planes.h"
#include "pipe/resample.h"
#include "pipe/worker.h"

static mt_signal signal_of(const mt_photo *photo)
{
    const mt_pixels *pixels = &photo->pixels;
    return (mt_signal){
        .width = pixels->width,
        .height = pixels->height,
        .planes = pixels->channels,
        .scale = 1,
        .full_width = pixels->width,
        .full_height = pixels->height,
        .cfa = photo->cfa,
        .white = {1, 1, 1},
        .balance = {1, 1, 1},
        .late_balance = {1, 1, 1},
    };
}

static gboolean is_mosaic(const mt_pipe *pipe)
{
    return mt_pipe_signal(pipe, mt_pipe_end(pipe))->cfa.period != 0;
}

gboolean mt_pipe_leave_out(const mt_pipe *pipe, GError *cause, GError **error)
{
    return mt_context_tolerate(pipe->context, cause, "leaving it out", error);
}

static gboolean append_entry(mt_pipe *pipe, const mt_recipe *recipe, guint index, GError **error)
{
    const int before = mt_pipe_end(pipe);
    GError *cause = NULL;
    const gboolean appended = mt_pipe_append_entry(pipe, mt_recipe_at(recipe, index), &cause);
    if (pipe->incremental)
        mt_incremental_note(pipe, recipe, index, before, cause);
    return appended || mt_pipe_leave_out(pipe, cause, error);
}

static gboolean append_entries(mt_pipe *pipe, const mt_recipe *recipe, guint from, guint to,
                               GError **error)
{
    for (guint i = from; i < to; i++)
        if (!append_entry(pipe, recipe, i, error))
            return FALSE;
    mt_pipe_convert(pipe, FALSE); /* scaling and files take RGB */
    return TRUE;
}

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

/* The scale depends on the picture's full size, which only the last node knows. So the entries
 * after the scaling are planned at full size first, and then again. */
static gboolean append_scaled_entries(mt_pipe *pipe, const mt_recipe *recipe, guint from,
                                      const mt_scaling *scaling, GError **error)
{
    const int before = mt_pipe_end(pipe);
    if (!append_entries(pipe, recipe, from, recipe->entries->len, error))
        return FALSE;
    const mt_signal full = *mt_pipe_signal(pipe, mt_pipe_end(pipe));
    const double scale = fitting_scale(&full, scaling);
    if (!mt_check_size(floor(full.width * scale), floor(full.height * scale), error))
        return FALSE;
    pipe->width = fitted_side(full.width, scale, scaling->max_width);
    pipe->height = fitted_side(full.height, scale, scaling->max_height);
    if (scale == 1)
        return TRUE;

    g_ptr_array_set_size(pipe->nodes, before);
    if (is_mosaic(pipe))
        return mt_fail(error, MT_ERROR_USAGE, "only a demosaiced picture can be scaled");
    mt_node *last = before > 0 ? mt_pipe_node(pipe, before - 1) : NULL;
    if (scaling->draft && last && last->iop->coarsen)
        last->iop->coarsen(&last->piece, scale);
    return mt_pipe_append_scaling(pipe, scale / mt_pipe_signal(pipe, before)->scale, error) &&
           append_entries(pipe, recipe, from, recipe->entries->len, error);
}

/* Those that work on the sensor's own sites come before any scaling, also without a mosaic. */
static gboolean is_sensor_entry(const mt_pipe *pipe, const mt_recipe_entry *entry)
{
    const mt_input input = entry->plugin->iop->input;
    if (pipe->photo->cfa.period || pipe->photo->is_picture)
        return is_mosaic(pipe);
    return input == MT_INPUT_ANY || input == MT_INPUT_MOSAIC;
}

static gboolean plan(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                     GError **error)
{
    guint next = 0;
    mt_pipe_normalise(pipe);
    while (next < recipe->entries->len && is_sensor_entry(pipe, mt_recipe_at(recipe, next)))
        if (!append_entry(pipe, recipe, next++, error))
            return FALSE;
    if (!is_mosaic(pipe) && !mt_pipe_append_details(pipe, recipe, error))
        return FALSE;

    /* Enlarging early would only make more work. */
    const gboolean early = (scaling->early || scaling->draft) && !scaling->upscale;
    const guint scale_at = early ? next : MAX(next, recipe->scale_at);
    if (pipe->incremental)
        pipe->incremental->first_scaled = scale_at;
    return append_entries(pipe, recipe, next, scale_at, error) &&
           append_scaled_entries(pipe, recipe, scale_at, scaling, error);
}

static void trace_export(mt_pipe *pipe)
{
    mt_rect rect = {0, 0, pipe->width, pipe->height};
    for (int i = mt_pipe_end(pipe) - 1; i >= 0; i--) {
        mt_node *node = mt_pipe_node(pipe, i);
        node->piece.exported = rect;
        node->piece.output_profile = mt_pipe_signal(pipe, mt_pipe_end(pipe))->profile;
        if (node->iop->exported_roi_in)
            rect = node->iop->exported_roi_in(&node->piece, rect);
        else if (node->piece.footprint == MT_FOOTPRINT_WARP)
            rect = mt_node_input(node, rect);
        rect = mt_rect_intersect(rect, mt_signal_frame(&node->piece.in));
    }
}

static void log_plan(const mt_pipe *pipe)
{
    static const char *const footprints[] = {"point", "local", "warp", "whole", "no change"};
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        const mt_piece *piece = &mt_pipe_node(pipe, i)->piece;
        mt_piece_log(piece, MT_LOG_PIPE, "%s, %d x %d x %d to %d x %d x %d",
                     footprints[piece->footprint], piece->in.width, piece->in.height,
                     piece->in.planes, piece->out.width, piece->out.height, piece->out.planes);
    }
}

mt_pipe *mt_pipe_new_empty(mt_context *context, const mt_photo *photo)
{
    mt_pipe *pipe = g_new(mt_pipe, 1);
    *pipe = (mt_pipe){context, photo, g_ptr_array_new_with_free_func(mt_node_free),
                      signal_of(photo), .interrupted = G_MAXINT};
    return pipe;
}

static void take_shapes(mt_pipe *pipe, const mt_recipe *recipe)
{
    g_clear_pointer(&pipe->shapes, g_hash_table_unref);
    pipe->shapes = g_hash_table_ref(recipe->shapes);
}

static gboolean plan_colours(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                             GError **error)
{
    take_shapes(pipe, recipe);
    if (!plan(pipe, recipe, scaling, error))
        return FALSE;
    if (pipe->is_bare && pipe->photo->is_picture)
        mt_pipe_set_planes(pipe, pipe->photo->pixels.channels);
    trace_export(pipe);
    return TRUE;
}

gboolean mt_pipe_plan_rest(mt_pipe *pipe, const mt_recipe *recipe, guint from, GError **error)
{
    take_shapes(pipe, recipe);
    if (!append_entries(pipe, recipe, from, recipe->entries->len, error))
        return FALSE;
    trace_export(pipe);
    return TRUE;
}

static gboolean moves_pixels(const mt_pipe *pipe, const mt_recipe_entry *entry)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        const mt_node *node = mt_pipe_node(pipe, i);
        if (node->iop == entry->plugin->iop && node->piece.footprint == MT_FOOTPRINT_WARP)
            return TRUE;
    }
    return FALSE;
}

static gboolean plan_alpha(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                           GError **error)
{
    g_autoptr(GArray) borrowed = g_array_new(FALSE, FALSE, sizeof(mt_recipe_entry));
    mt_recipe moving = {g_array_append_vals(borrowed, recipe->entries->data, recipe->entries->len),
                        recipe->scale_at, recipe->shapes};
    for (guint i = recipe->entries->len; i-- > 0;)
        if (!moves_pixels(pipe, mt_recipe_at(recipe, i)))
            mt_recipe_remove(&moving, i);
    pipe->alpha = mt_pipe_new_empty(pipe->context, pipe->photo->alpha);
    pipe->alpha->is_bare = TRUE;
    return plan_colours(pipe->alpha, &moving, scaling, error);
}

gboolean mt_pipe_plan(mt_pipe *pipe, const mt_recipe *recipe, const mt_scaling *scaling,
                      GError **error)
{
    if (scaling->max_width < 0 || scaling->max_height < 0)
        return mt_fail(error, MT_ERROR_USAGE, "the width and the height cannot be negative");
    if (!plan_colours(pipe, recipe, scaling, error) ||
        (pipe->photo->alpha && !plan_alpha(pipe, recipe, scaling, error)))
        return FALSE;
    log_plan(pipe);
    return TRUE;
}

mt_pipe *mt_pipe_new(mt_context *context, const mt_photo *photo, const mt_edit *edit,
                     const mt_scaling *scaling, GError **error)
{
    g_auto(mt_recipe) recipe = {0};
    g_autoptr(mt_pipe) pipe = mt_pipe_new_empty(context, photo);
    pipe->edit = mt_edit_copy(edit, context);
    pipe->is_bare = edit->is_bare;
    return mt_recipe_init(&recipe, edit, error) && mt_pipe_plan(pipe, &recipe, scaling, error)
               ? g_steal_pointer(&pipe)
               : NULL;
}

void mt_pipe_free(mt_pipe *pipe)
{
    if (!pipe)
        return;
    mt_pipe_free(pipe->alpha);
    mt_edit_free(pipe->edit);
    mt_pipe_go_back(pipe, 0);
    mt_worker_free(pipe->device_worker);
    g_ptr_array_unref(pipe->nodes);
    g_clear_pointer(&pipe->shapes, g_hash_table_unref);
    g_clear_pointer(&pipe->incremental, mt_incremental_free);
    g_free(pipe);
}

void mt_pipe_get_size(const mt_pipe *pipe, int *width, int *height, int *channels)
{
    *width = pipe->width;
    *height = pipe->height;
    *channels = mt_pipe_signal(pipe, mt_pipe_end(pipe))->planes + (pipe->alpha != NULL);
}
