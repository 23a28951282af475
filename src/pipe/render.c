/* Rendering: first whatever depends on the whole picture, then the tiles. */
#include "common/error.h"
#include "common/pages.h"
#include "pipe/alpha.h"
#include "pipe/device_tiling.h"
#include "pipe/holding.h"
#include "pipe/sweep.h"
#include "pipe/worker.h"

/* What a following pipe may keep of earlier held points, in bytes. */
#define MOST_EARLIER_SIZE 640e6

static gsize size_of(mt_image planes)
{
    return sizeof(float) * planes.layout.plane * planes.layout.planes;
}

static void free_planes(mt_image *planes)
{
    mt_pages_free(planes->data, size_of(*planes));
    *planes = MT_NO_IMAGE;
}

static void start_at(mt_pipe *pipe, int point, mt_image planes)
{
    free_planes(&pipe->held);
    pipe->held = planes;
    pipe->start = point;
    if (pipe->device_worker)
        pipe->device_worker->uploaded = (mt_pixels){0};
}

void mt_pipe_go_back(mt_pipe *pipe, int point)
{
    if (pipe->start > point)
        start_at(pipe, 0, MT_NO_IMAGE);
    for (int i = mt_pipe_end(pipe) - 1; i > 0; i--) {
        mt_image *earlier = &mt_pipe_node(pipe, i)->earlier;
        if (i > point) {
            free_planes(earlier);
        } else if (earlier->data && pipe->start == 0) {
            start_at(pipe, i, *earlier);
            *earlier = MT_NO_IMAGE;
        }
    }
    pipe->settled = 0;
}

void mt_pipe_leave_device(mt_pipe *pipe)
{
    mt_log(&pipe->context->logger, MT_LOG_PIPE, "no tiles suit the device, so the CPU takes over");
    g_clear_pointer(&pipe->device_worker, mt_worker_free);
    pipe->avoids_device = TRUE;
}

/* Nothing reads a held point again once a later one is held, unless the edit changes. */
static void set_aside(mt_pipe *pipe)
{
    double size = (double)size_of(pipe->held);
    for (int i = 0; i < pipe->start; i++)
        size += (double)size_of(mt_pipe_node(pipe, i)->earlier);
    if (pipe->following && !pipe->context->memory && size <= MOST_EARLIER_SIZE) {
        mt_pipe_node(pipe, pipe->start)->earlier = pipe->held;
        pipe->held = MT_NO_IMAGE;
    }
}

static gboolean hold(mt_pipe *pipe, int point, GError **error)
{
    const mt_signal *signal = mt_pipe_signal(pipe, point);
    const gsize size = (gsize)mt_held_size(pipe, point);
    const mt_image planes = {mt_pages_new(size),
                             {0, 0, signal->width, signal->width * signal->height, signal->planes},
                             mt_signal_frame(signal)};
    if (!planes.data)
        return mt_fail(error, MT_ERROR_LIMIT, "there is no memory for %d x %d pixels",
                       signal->width, signal->height);
    mt_piece_log(&mt_pipe_node(pipe, point)->piece, MT_LOG_PIPE, "its input is held, in %zu MB",
                 size >> 20);
    const gboolean uses_up = pipe->held.data && !pipe->following;
    if (!mt_sweep_into_planes(pipe, point, planes, uses_up, error)) {
        mt_pages_free(planes.data, size);
        if (uses_up)
            mt_pipe_go_back(pipe, 0);
        return FALSE;
    }
    set_aside(pipe);
    start_at(pipe, point, planes);
    return TRUE;
}

static gboolean overwrite(mt_pipe *pipe, const mt_node *node, GError **error)
{
    mt_piece_log(&node->piece, MT_LOG_PIPE, "works in place");
    pipe->start++;
    if (mt_sweep_in_place(node, pipe->held, error))
        return TRUE;
    mt_pipe_go_back(pipe, node->point);
    return FALSE;
}

/* A module is analysed once, so one that was broken off has to be planned again. */
static gboolean analyse(mt_pipe *pipe, mt_node *node, GError **error)
{
    if (node->is_analysed || !node->iop->analyse || node->piece.footprint == MT_FOOTPRINT_NONE)
        return TRUE;
    node->is_analysed = node->iop->analyse(&node->piece, error);
    if (!node->is_analysed)
        pipe->spoilt = node->point;
    return node->is_analysed;
}

static int passes_left(const mt_pipe *pipe)
{
    int passes = 1;
    for (int point = pipe->settled; point < mt_pipe_end(pipe); point++)
        passes +=
            mt_pipe_node(pipe, point)->holds_input + mt_node_surveys(mt_pipe_node(pipe, point));
    return passes;
}

/* A driver cannot be unloaded, so one that was not asked for is loaded only if the budget leaves
 * the CPU room to do the work beside it. */
static void weigh_driver(mt_pipe *pipe, const mt_pass *last)
{
    mt_context *context = pipe->context;
    if (!context->memory || !context->is_device_optional || !context->wanted_device)
        return;
    pipe->avoids_device = TRUE;
    pipe->table_size += MT_DRIVER_SIZE;
    if (!mt_plan_holding(pipe, last, NULL))
        g_clear_pointer(&context->wanted_device, g_free);
    pipe->table_size -= MT_DRIVER_SIZE;
}

/* A device holds little, so a budget may be met only without it. */
static gboolean plan(mt_pipe *pipe, const mt_pass *last, GError **error)
{
    weigh_driver(pipe, last);
    pipe->avoids_device = FALSE;
    if (mt_pipe_device(pipe) && !mt_plan_holding(pipe, last, NULL))
        mt_pipe_leave_device(pipe);
    return mt_pipe_device(pipe) || mt_plan_holding(pipe, last, error);
}

/* If the device cannot take a pass, the rest is planned again, since the CPU holds other points. */
static gboolean plan_for(mt_pipe *pipe, const mt_pass *pass, const mt_pass *last, GError **error)
{
    const mt_device *device = mt_pipe_device(pipe);
    if (!device || mt_choose_device_tiling(pipe, pass, device, &(mt_tiling){0}))
        return TRUE;
    mt_pipe_leave_device(pipe);
    pipe->settled = pipe->start;
    return mt_plan_holding(pipe, last, error);
}

static gboolean settle_point(mt_pipe *pipe, int point, GError **error)
{
    mt_node *node = mt_pipe_node(pipe, point);
    if (node->holds_input && !mt_pipe_holds(pipe, point) && !hold(pipe, point, error))
        return FALSE;
    return analyse(pipe, node, error) && (!node->overwrites || overwrite(pipe, node, error));
}

static gboolean settle(mt_pipe *pipe, mt_pass last, GError **error)
{
    if (pipe->spoilt != G_MAXINT)
        return mt_fail(error, MT_ERROR_USAGE, "the pipe's last render was broken off");
    if (pipe->settled == 0 && !plan(pipe, &last, error))
        return FALSE;
    pipe->settled = MAX(pipe->settled, pipe->start);
    mt_progress_begin(&pipe->progress, passes_left(pipe));
    for (;; pipe->settled++) {
        const int point = pipe->settled;
        const mt_node *node = point < mt_pipe_end(pipe) ? mt_pipe_node(pipe, point) : NULL;
        const mt_pass whole = {.point = point,
                               .area = mt_signal_frame(mt_pipe_signal(pipe, point))};
        if ((!node || node->holds_input || mt_node_surveys(node)) &&
            !plan_for(pipe, node ? &whole : &last, &last, error))
            return FALSE;
        if (pipe->settled == mt_pipe_end(pipe))
            return TRUE;
        if (!settle_point(pipe, pipe->settled, error))
            return FALSE;
    }
}

static void report(mt_pipe *pipe)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        mt_node *node = mt_pipe_node(pipe, i);
        mt_node *next = i + 1 < mt_pipe_end(pipe) ? mt_pipe_node(pipe, i + 1) : NULL;
        if (next && g_str_equal(next->name, node->name))
            next->nanoseconds += node->nanoseconds;
        else
            mt_log(&pipe->context->logger, MT_LOG_PERF, "%-18s %9.4f s on %s", node->name,
                   (double)node->nanoseconds / 1e9, node->ran_on_device ? "GPU" : "CPU");
        node->nanoseconds = 0;
    }
    if (pipe->device_worker)
        mt_device_report(pipe->device_worker->device);
}

gboolean mt_pipe_render_part(mt_pipe *pipe, const mt_pixels *pixels, GError **error)
{
    const mt_pass pass = {mt_pipe_end(pipe), mt_pixels_rect(pixels)};
    return settle(pipe, pass, error) && mt_sweep_into(pipe, mt_pipe_end(pipe), pixels, error);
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
    if (!(pipe->alpha ? render_with_alpha : mt_pipe_render_part)(pipe, pixels, error))
        return FALSE;

    report(pipe);
    return TRUE;
}

void mt_pipe_watch(mt_pipe *pipe, mt_progress_func progress, void *user_data)
{
    pipe->progress = (mt_progress){progress, user_data};
}

gboolean mt_pipe_stream(mt_pipe *pipe, mt_sample_type type, mt_band_func take, void *data,
                        GError **error)
{
    if (!settle(pipe, mt_streaming_pass(pipe, type), error) ||
        !mt_sweep_bands(pipe, type, take, data, error))
        return FALSE;
    report(pipe);
    return TRUE;
}
