/* Rendering: making a plan, and following it. */
#include "common/pages.h"
#include "metol/error.h"
#include "pipe/alpha.h"
#include "pipe/cost.h"
#include "pipe/device_tiling.h"
#include "pipe/report.h"
#include "pipe/sweep.h"
#include "pipe/worker.h"

void mt_pipe_leave_device(mt_pipe *pipe)
{
    mt_log(&pipe->context->logger, MT_LOG_PIPE, "no tiles suit the device, so the CPU takes over");
    g_clear_pointer(&pipe->device_worker, mt_worker_free);
    pipe->avoids_device = TRUE;
}

/* ---- Making a plan ---- */

static gboolean has_plan(const mt_pipe *pipe, mt_pass last, double reserved)
{
    g_auto(mt_plan) plan = {0};
    last.reserved += reserved;
    return mt_plan_init(&plan, pipe, &last, FALSE, NULL);
}

/* A driver cannot be unloaded, so one that was not asked for is loaded only if the budget leaves
 * the CPU room to do the work beside it. */
static void weigh_driver(mt_pipe *pipe, const mt_pass *last)
{
    mt_context *context = pipe->context;
    if (context->memory && context->is_device_optional && context->wanted_device &&
        !has_plan(pipe, *last, MT_DRIVER_SIZE))
        g_clear_pointer(&context->wanted_device, g_free);
}

/* For the device, or for the CPU if no plan for the device meets the memory budget. */
static gboolean make_plan(mt_plan *plan, mt_pipe *pipe, const mt_pass *last, GError **error)
{
    mt_plan_clear(plan);
    weigh_driver(pipe, last);
    if (mt_pipe_device(pipe) && !mt_plan_init(plan, pipe, last, TRUE, NULL))
        mt_pipe_leave_device(pipe);
    if (!plan->actions && !mt_plan_init(plan, pipe, last, FALSE, error))
        return FALSE;
    mt_report_plan(pipe, plan);
    return TRUE;
}

static int count_passes(const mt_pipe *pipe, const mt_plan *plan)
{
    int passes = 0;
    for (guint i = 0; i < plan->actions->len; i++) {
        const mt_action *action = mt_plan_at(plan, i);
        passes += action->kind == MT_ACTION_ANALYSE
                      ? mt_node_surveys(mt_pipe_node(pipe, action->pass.stage))
                      : action->kind != MT_ACTION_OVERWRITE;
    }
    return passes;
}

/* ---- Following it ---- */

static gboolean hold(mt_pipe *pipe, const mt_action *action, GError **error)
{
    const int stage = action->pass.stage;
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    const gsize size = (gsize)mt_held_size(pipe, stage);
    const mt_image planes = {mt_pages_new(size),
                             {.stride = signal->width,
                              .plane = signal->width * signal->height,
                              .planes = signal->planes},
                             mt_signal_frame(signal)};
    if (!planes.data)
        return mt_fail(error, MT_ERROR_LIMIT, "there is no memory for %d x %d pixels",
                       signal->width, signal->height);
    const gboolean discards_held = !mt_cache_has_room(pipe->cache);
    if (!mt_sweep_into_planes(pipe, action, planes, discards_held, error)) {
        mt_pages_free(planes.data, size);
        if (discards_held)
            mt_cache_drop_pictures_after(pipe->cache, action->pass.from - 1);
        return FALSE;
    }
    mt_cache_add_picture(pipe->cache,
                         (mt_held){stage, mt_pipe_node(pipe, stage - 1)->output_key, planes});
    if (pipe->device_worker)
        pipe->device_worker->uploaded = (mt_pixels){0};
    return TRUE;
}

static gboolean overwrite(mt_pipe *pipe, const mt_node *node, GError **error)
{
    mt_cache_rename_latest(pipe->cache, node->stage + 1, node->output_key);
    if (mt_sweep_in_place(node, mt_cache_latest(pipe->cache).planes, error))
        return TRUE;
    mt_cache_drop_pictures_after(pipe->cache, node->stage);
    return FALSE;
}

typedef enum {
    GOES_ON,
    FAILED,
    OUTDATED, /* the rest needs a new plan, which finds in the cache what has been done */
} outcome;

/* An analysis may find that its module needs less halo, or none. Under a budget, the tables that it
 * made count too. */
static outcome analyse(mt_node *node, GError **error)
{
    const mt_piece before = node->piece;
    const double table_size = node->pipe->table_size;
    if (!mt_node_analyse(node, error))
        return FAILED;
    mt_node_count_cost(node);
    const gboolean takes_more = node->pipe->context->memory &&
                                node->pipe->table_size > table_size + node->forecast.table_bytes;
    return node->piece.footprint != before.footprint || node->piece.halo != before.halo ||
                   takes_more
               ? OUTDATED
               : GOES_ON;
}

/* Whether a device has tiles for a pass is known only once the nodes before it are analysed. */
static gboolean still_suits(mt_pipe *pipe, const mt_plan *plan, const mt_action *action)
{
    const mt_device *device = mt_pipe_device(pipe);
    const gboolean has_tiles = action->kind != MT_ACTION_ANALYSE ||
                               mt_node_surveys(mt_pipe_node(pipe, action->pass.stage));
    if (device && has_tiles &&
        !mt_choose_device_tiling(pipe, &action->pass, device, &(mt_tiling){0}))
        mt_pipe_leave_device(pipe);
    return plan->on_device == (mt_pipe_device(pipe) != NULL);
}

static outcome follow(mt_pipe *pipe, const mt_plan *plan, GError **error)
{
    outcome result = GOES_ON;
    for (const mt_action *action = mt_plan_at(plan, 0); result == GOES_ON; action++) {
        if (!still_suits(pipe, plan, action))
            return OUTDATED;
        if (action->kind == MT_ACTION_RENDER)
            break;
        mt_node *node = mt_pipe_node(pipe, action->pass.stage);
        if (action->kind == MT_ACTION_ANALYSE)
            result = analyse(node, error);
        else if (action->kind == MT_ACTION_HOLD ? !hold(pipe, action, error)
                                                : !overwrite(pipe, node, error))
            result = FAILED;
    }
    return result;
}

/* Does all that must come before the pass `last`, and gives the action for that. */
static gboolean prepare(mt_pipe *pipe, mt_pass last, mt_action *render, GError **error)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++)
        if (mt_pipe_node(pipe, i)->state == MT_NODE_BROKEN)
            return mt_fail(error, MT_ERROR_USAGE, "the pipe's last render was broken off");
    g_auto(mt_plan) plan = {0};
    if (!make_plan(&plan, pipe, &last, error))
        return FALSE;
    mt_progress_begin(&pipe->progress, count_passes(pipe, &plan));
    last.reserved -= MT_LATE_TABLES_SIZE;
    outcome result;
    while ((result = follow(pipe, &plan, error)) == OUTDATED)
        if (!make_plan(&plan, pipe, &last, error))
            return FALSE;
    *render = *mt_plan_at(&plan, plan.actions->len - 1);
    return result == GOES_ON;
}

/* ---- What programs call ---- */

void mt_pipe_set_output_bits(mt_pipe *pipe, mt_sample_type type, int bits)
{
    bits = type == MT_SAMPLE_FLOAT ? 0 : bits;
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        mt_node *node = mt_pipe_node(pipe, i);
        mt_piece *piece = node->inner ? &node->inner->piece : &node->piece;
        if (piece->reads_output_bits && piece->output_bits != bits) {
            piece->output_bits = bits;
            mt_cache_drop_pictures_after(pipe->cache, i);
        }
    }
}

gboolean mt_pipe_render_part(mt_pipe *pipe, const mt_pixels *pixels, GError **error)
{
    const mt_pass last = {.stage = mt_pipe_end(pipe), .area = mt_pixels_rect(pixels)};
    mt_action render;
    return prepare(pipe, last, &render, error) && mt_sweep_into(pipe, &render, pixels, error);
}

static gboolean render_with_alpha(mt_pipe *pipe, const mt_pixels *pixels, GError **error)
{
    mt_pixels colours;
    const gboolean done = mt_pixels_allocate(&colours, mt_pixels_rect(pixels), pixels->channels - 1,
                                             pixels->type, error) &&
                          mt_pipe_render_part(pipe, &colours, error) &&
                          mt_alpha_join(pipe, &colours, pixels, error);
    g_free(colours.data);
    return done;
}

gboolean mt_pipe_render(mt_pipe *pipe, const mt_pixels *pixels, GError **error)
{
    const int end = mt_pipe_end(pipe);
    if (pixels->x < 0 || pixels->y < 0 || pixels->width < 1 || pixels->height < 1 ||
        pixels->width > pipe->width - pixels->x || pixels->height > pipe->height - pixels->y ||
        pixels->channels != mt_pipe_signal(pipe, end)->planes + (pipe->alpha != NULL) ||
        pixels->stride < mt_pixels_row_size(pixels))
        return mt_fail(error, MT_ERROR_USAGE, "these pixels are not a part of the picture");
    mt_pipe_set_output_bits(pipe, pixels->type, 8 * (int)mt_sample_size(pixels->type));
    if (!(pipe->alpha ? render_with_alpha : mt_pipe_render_part)(pipe, pixels, error))
        return FALSE;
    mt_report_times(pipe);
    return TRUE;
}

void mt_pipe_watch(mt_pipe *pipe, mt_progress_func progress, void *user_data)
{
    pipe->progress = (mt_progress){.func = progress, .data = user_data};
}

gboolean mt_pipe_stream(mt_pipe *pipe, mt_sample_type type, mt_band_func take, void *data,
                        GError **error)
{
    mt_action render;
    if (!prepare(pipe, mt_streaming_pass(pipe, type), &render, error) ||
        !mt_sweep_bands(pipe, &render, type, take, data, error))
        return FALSE;
    mt_report_times(pipe);
    return TRUE;
}
