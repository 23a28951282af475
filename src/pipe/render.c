/* Rendering: first whatever depends on the whole picture, then the tiles. */
#include "common/pages.h"
#include "metol/error.h"
#include "pipe/alpha.h"
#include "pipe/device_tiling.h"
#include "pipe/holding.h"
#include "pipe/sweep.h"
#include "pipe/worker.h"

/* What an incremental pipe may keep of earlier held stages, in bytes. */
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

static void start_at(mt_pipe *pipe, int stage, mt_image planes)
{
    free_planes(&pipe->held);
    pipe->held = planes;
    pipe->start = stage;
    if (pipe->device_worker)
        pipe->device_worker->uploaded = (mt_pixels){0};
}

void mt_pipe_go_back(mt_pipe *pipe, int stage)
{
    if (pipe->start > stage)
        start_at(pipe, 0, MT_NO_IMAGE);
    for (int i = mt_pipe_end(pipe) - 1; i > 0; i--) {
        mt_image *earlier = &mt_pipe_node(pipe, i)->earlier;
        if (i > stage) {
            free_planes(earlier);
        } else if (earlier->data && pipe->start == 0) {
            start_at(pipe, i, *earlier);
            *earlier = MT_NO_IMAGE;
        }
    }
    pipe->prepared = 0;
}

void mt_pipe_leave_device(mt_pipe *pipe)
{
    mt_log(&pipe->context->logger, MT_LOG_PIPE, "no tiles suit the device, so the CPU takes over");
    g_clear_pointer(&pipe->device_worker, mt_worker_free);
    pipe->avoids_device = TRUE;
}

/* Nothing reads a held stage again once a later one is held, unless the edit changes. */
static void set_aside(mt_pipe *pipe)
{
    double size = (double)size_of(pipe->held);
    for (int i = 0; i < pipe->start; i++)
        size += (double)size_of(mt_pipe_node(pipe, i)->earlier);
    if (pipe->incremental && !pipe->context->memory && size <= MOST_EARLIER_SIZE) {
        mt_pipe_node(pipe, pipe->start)->earlier = pipe->held;
        pipe->held = MT_NO_IMAGE;
    }
}

static gboolean hold(mt_pipe *pipe, int stage, GError **error)
{
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    const gsize size = (gsize)mt_held_size(pipe, stage);
    const mt_image planes = {mt_pages_new(size),
                             {0, 0, signal->width, signal->width * signal->height, signal->planes},
                             mt_signal_frame(signal)};
    if (!planes.data)
        return mt_fail(error, MT_ERROR_LIMIT, "there is no memory for %d x %d pixels",
                       signal->width, signal->height);
    mt_piece_log(&mt_pipe_node(pipe, stage)->piece, MT_LOG_PIPE, "its input is held, in %zu MB",
                 size >> 20);
    const gboolean discards_held = pipe->held.data && !pipe->incremental;
    if (!mt_sweep_into_planes(pipe, stage, planes, discards_held, error)) {
        mt_pages_free(planes.data, size);
        if (discards_held)
            mt_pipe_go_back(pipe, 0);
        return FALSE;
    }
    set_aside(pipe);
    start_at(pipe, stage, planes);
    return TRUE;
}

static gboolean overwrite(mt_pipe *pipe, const mt_node *node, GError **error)
{
    mt_piece_log(&node->piece, MT_LOG_PIPE, "works in place");
    pipe->start++;
    if (mt_sweep_in_place(node, pipe->held, error))
        return TRUE;
    mt_pipe_go_back(pipe, node->stage);
    return FALSE;
}

/* A module's analyse() may run only once. If it fails or is cancelled, the node has to be planned
 * again before the next render. */
static gboolean analyse(mt_pipe *pipe, mt_node *node, GError **error)
{
    if (node->is_analysed || !node->iop->analyse || node->piece.footprint == MT_FOOTPRINT_NONE)
        return TRUE;
    node->is_analysed = node->iop->analyse(&node->piece, error);
    if (!node->is_analysed)
        pipe->interrupted = node->stage;
    return node->is_analysed;
}

static int passes_left(const mt_pipe *pipe)
{
    int passes = 1;
    for (int stage = pipe->prepared; stage < mt_pipe_end(pipe); stage++)
        passes +=
            mt_pipe_node(pipe, stage)->holds_input + mt_node_surveys(mt_pipe_node(pipe, stage));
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

/* Plans for the device, or for the CPU if no plan for the device meets the memory budget. */
static gboolean plan(mt_pipe *pipe, const mt_pass *last, GError **error)
{
    weigh_driver(pipe, last);
    pipe->avoids_device = FALSE;
    if (mt_pipe_device(pipe) && !mt_plan_holding(pipe, last, NULL))
        mt_pipe_leave_device(pipe);
    return mt_pipe_device(pipe) || mt_plan_holding(pipe, last, error);
}

/* If the device cannot take a pass, the rest is planned again, since the CPU holds other stages. */
static gboolean plan_for(mt_pipe *pipe, const mt_pass *pass, const mt_pass *last, GError **error)
{
    const mt_device *device = mt_pipe_device(pipe);
    if (!device || mt_choose_device_tiling(pipe, pass, device, &(mt_tiling){0}))
        return TRUE;
    mt_pipe_leave_device(pipe);
    pipe->prepared = pipe->start;
    return mt_plan_holding(pipe, last, error);
}

static gboolean prepare_stage(mt_pipe *pipe, int stage, GError **error)
{
    mt_node *node = mt_pipe_node(pipe, stage);
    if (node->holds_input && !mt_pipe_holds(pipe, stage) && !hold(pipe, stage, error))
        return FALSE;
    return analyse(pipe, node, error) && (!node->overwrites || overwrite(pipe, node, error));
}

/* Plans what to hold, and then runs each node's analysis and holds its input, in the chain's order.
 * Afterwards, tiles of the pass `last` can be pulled. */
static gboolean prepare(mt_pipe *pipe, mt_pass last, GError **error)
{
    if (pipe->interrupted != G_MAXINT)
        return mt_fail(error, MT_ERROR_USAGE, "the pipe's last render was broken off");
    if (pipe->prepared == 0 && !plan(pipe, &last, error))
        return FALSE;
    pipe->prepared = MAX(pipe->prepared, pipe->start);
    mt_progress_begin(&pipe->progress, passes_left(pipe));
    for (;; pipe->prepared++) {
        const int stage = pipe->prepared;
        const mt_node *node = stage < mt_pipe_end(pipe) ? mt_pipe_node(pipe, stage) : NULL;
        const mt_pass whole = {.stage = stage,
                               .area = mt_signal_frame(mt_pipe_signal(pipe, stage))};
        if ((!node || node->holds_input || mt_node_surveys(node)) &&
            !plan_for(pipe, node ? &whole : &last, &last, error))
            return FALSE;
        if (pipe->prepared == mt_pipe_end(pipe))
            return TRUE;
        if (!prepare_stage(pipe, pipe->prepared, error))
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
    return prepare(pipe, pass, error) && mt_sweep_into(pipe, mt_pipe_end(pipe), pixels, error);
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
    if (!prepare(pipe, mt_streaming_pass(pipe, type), error) ||
        !mt_sweep_bands(pipe, type, take, data, error))
        return FALSE;
    report(pipe);
    return TRUE;
}
