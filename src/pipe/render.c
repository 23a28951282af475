/* Rendering: making a plan, and following it. */
#include "imageio/photo.h"
#include "metol/error.h"
#include "pipe/alpha.h"
#include "pipe/cost.h"
#include "pipe/device_choice.h"
#include "pipe/device_tiling.h"
#include "pipe/device_transfer.h"
#include "pipe/report.h"
#include "pipe/sweep.h"

/* ---- Making a plan ---- */

/* For the device, or for the CPU if no plan for the device meets the memory budget. */
static gboolean make_plan(mt_plan *plan, mt_pipe *pipe, const mt_pass *last, GError **error)
{
    mt_plan_clear(plan);
    if (mt_pipe_device(pipe) && !mt_plan_init(plan, pipe, last, TRUE, NULL) &&
        !mt_pipe_leave_device(pipe, error))
        return FALSE;
    if (!plan->actions &&
        !(mt_pipe_vacate_device(pipe, error) && mt_plan_init(plan, pipe, last, FALSE, error)))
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
    mt_held held = mt_held_new(pipe->cache, mt_pipe_node(pipe, stage - 1), pipe->mirrors,
                               mt_device_can_keep(pipe, mt_held_size(pipe, stage)));
    if (!held.planes.data)
        return mt_fail(error, MT_ERROR_LIMIT, "there is no memory for %d x %d pixels",
                       held.planes.rect.width, held.planes.rect.height);
    const gboolean discards_held = !mt_cache_has_room(pipe->cache);
    if (!mt_sweep_into_planes(pipe, action, held.planes, discards_held, error)) {
        mt_held_clear(&held);
        if (discards_held)
            mt_cache_drop_pictures_after(pipe->cache, action->pass.from - 1);
        return FALSE;
    }
    mt_cache_add_picture(pipe->cache, held);
    if (pipe->spare_photo && !mt_pipe_device(pipe)) { /* a device may fail, and lose what it held */
        mt_mirrors_forget(pipe->mirrors, pipe->photo->pixels.data);
        mt_photo_free_samples(g_steal_pointer(&pipe->spare_photo));
    }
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
static outcome check_device(mt_pipe *pipe, const mt_plan *plan, const mt_action *action,
                            GError **error)
{
    const mt_device *device = mt_pipe_device(pipe);
    const gboolean has_tiles = action->kind != MT_ACTION_ANALYSE ||
                               mt_node_surveys(mt_pipe_node(pipe, action->pass.stage));
    if (device && has_tiles &&
        !mt_choose_device_tiling(pipe, &action->pass, device, &(mt_tiling){0}) &&
        !mt_pipe_leave_device(pipe, error))
        return FAILED;
    return plan->on_device == (mt_pipe_device(pipe) != NULL) ? GOES_ON : OUTDATED;
}

static outcome follow(mt_pipe *pipe, const mt_plan *plan, GError **error)
{
    outcome result = GOES_ON;
    for (const mt_action *action = mt_plan_at(plan, 0); result == GOES_ON; action++) {
        result = check_device(pipe, plan, action, error);
        if (result != GOES_ON || action->kind == MT_ACTION_RENDER)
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

static void tell_output_bits(mt_pipe *pipe)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        mt_node *node = mt_pipe_node(pipe, i);
        mt_piece *piece = node->inner ? &node->inner->piece : &node->piece;
        if (piece->reads_output_bits && piece->output_bits != pipe->output_bits) {
            piece->output_bits = pipe->output_bits;
            mt_cache_drop_pictures_after(pipe->cache, i);
        }
    }
}

/* Does all that must come before the pass `last`, and gives the action for that. */
static gboolean prepare(mt_pipe *pipe, mt_pass last, mt_action *render, GError **error)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++)
        if (mt_pipe_node(pipe, i)->state == MT_NODE_BROKEN)
            return mt_fail(error, MT_ERROR_USAGE, "the pipe's last render was broken off");
    if (mt_photo_is_used_up(pipe->photo))
        return mt_fail(error, MT_ERROR_USAGE, "an export has used up this photo");
    tell_output_bits(pipe);
    mt_pipe_weigh_device(pipe, &last);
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

/* Into the pixels, or else into the stream. */
static gboolean try_render(mt_pipe *pipe, const mt_pixels *pixels, mt_stream *stream,
                           GError **error)
{
    const mt_pass last = pixels
                             ? (mt_pass){.stage = mt_pipe_end(pipe), .area = mt_pixels_rect(pixels)}
                             : mt_streaming_pass(pipe, stream);
    mt_action action;
    return prepare(pipe, last, &action, error) &&
           (pixels ? mt_sweep_into(pipe, &action, pixels, error)
                   : mt_sweep_bands(pipe, &action, stream, error));
}

/* If the device fails, the CPU goes on with the same bits. */
static gboolean render(mt_pipe *pipe, const mt_pixels *pixels, mt_stream *stream, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (try_render(pipe, pixels, stream, &cause))
        return TRUE;
    if (mt_pipe_has_lost_device(pipe, cause))
        return mt_pipe_restart_on_cpu(pipe, error) && ((stream && stream->rows == pipe->height) ||
                                                       try_render(pipe, pixels, stream, error));
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

static gboolean try_hold_picture(mt_pipe *pipe, GError **error)
{
    const int end = mt_pipe_end(pipe);
    const mt_pass last = {.stage = end, .area = mt_signal_frame(mt_pipe_signal(pipe, end))};
    mt_action action;
    return prepare(pipe, last, &action, error) &&
           (action.pass.from == end || !mt_device_can_keep(pipe, mt_held_size(pipe, end)) ||
            hold(pipe, &action, error));
}

/* ---- What programs call ---- */

gboolean mt_pipe_hold_picture(mt_pipe *pipe, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (try_hold_picture(pipe, &cause))
        return TRUE;
    if (mt_pipe_has_lost_device(pipe, cause))
        return mt_pipe_restart_on_cpu(pipe, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

void mt_pipe_use_up_photo(mt_pipe *pipe, mt_photo *photo)
{
    g_return_if_fail(photo == pipe->photo);
    pipe->spare_photo = photo;
}

void mt_pipe_when_idle(mt_pipe *pipe, void (*func)(void *data), void *data)
{
    pipe->when_idle = func;
    pipe->idle_data = data;
}

void mt_pipe_set_output_bits(mt_pipe *pipe, mt_sample_type type, int bits)
{
    pipe->output_bits = type == MT_SAMPLE_FLOAT ? 0 : bits;
}

gboolean mt_pipe_render_part(mt_pipe *pipe, const mt_pixels *pixels, GError **error)
{
    return render(pipe, pixels, NULL, error);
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
    if (!render(pipe, NULL, &(mt_stream){.take = take, .data = data, .type = type}, error))
        return FALSE;
    mt_report_times(pipe);
    return TRUE;
}
