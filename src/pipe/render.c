/* Rendering: first whatever depends on the whole picture, then the tiles. */
#include "common/error.h"
#include "pipe/alpha.h"
#include "pipe/sweep.h"
#include "pipe/worker.h"

static gboolean is_whole(const mt_pipe *pipe, int node)
{
    return node >= 0 && mt_pipe_node(pipe, node)->piece.footprint == MT_FOOTPRINT_WHOLE;
}

/* Nothing reads a held point again once a later one is held. */
static gboolean hold(mt_pipe *pipe, int point, GError **error)
{
    const mt_signal *signal = mt_pipe_signal(pipe, point);
    mt_pixels pixels;
    if (!mt_pixels_allocate(&pixels, mt_signal_frame(signal), signal->planes, MT_SAMPLE_FLOAT,
                            error))
        return FALSE;
    if (!mt_sweep_into(pipe, point, &pixels, error)) {
        g_free(pixels.data);
        return FALSE;
    }
    for (int earlier = 0; earlier < point; earlier++)
        g_clear_pointer(&mt_pipe_node(pipe, earlier)->held.data, g_free);
    if (pipe->device_worker)
        pipe->device_worker->uploaded = (mt_pixels){0};
    mt_pipe_node(pipe, point)->held = pixels;
    return TRUE;
}

static gboolean settle(mt_pipe *pipe, GError **error)
{
    for (; pipe->settled < mt_pipe_end(pipe); pipe->settled++) {
        const int point = pipe->settled;
        mt_node *node = mt_pipe_node(pipe, point);
        const gboolean wanted =
            node->piece.keep_input || is_whole(pipe, point) || is_whole(pipe, point - 1);
        if (wanted && !mt_pipe_held(pipe, point) && !hold(pipe, point, error))
            return FALSE;
        if (node->iop->analyse && node->piece.footprint != MT_FOOTPRINT_NONE &&
            !node->iop->analyse(&node->piece, error))
            return FALSE;
    }
    return TRUE;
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
    return settle(pipe, error) && mt_sweep_into(pipe, mt_pipe_end(pipe), pixels, error);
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

gboolean mt_pipe_stream(mt_pipe *pipe, mt_sample_type type, mt_band_func take, void *data,
                        GError **error)
{
    if (!settle(pipe, error) || !mt_sweep_bands(pipe, type, take, data, error))
        return FALSE;
    report(pipe);
    return TRUE;
}
