#include "pipe/tiling.h"

#include "common/error.h"
#include "pipe/pull.h"

enum {
    MB = 1 << 20,
    PROGRAM_SIZE = 32 * MB, /* code, libraries and tables */
    /* The working set at which cache misses have doubled a tile's time. */
    SLOW_WORKING_SET = 12 * MB,
    ROW_START_COST = 24, /* in pixels: a loop's set-up and its scalar remainder */
    /* An OpenCL device that is itself the CPU gains nothing from tiles larger than this. */
    EMULATED_DEVICE_MEMORY = 256 * MB,
};

mt_rect mt_pass_input(const mt_pass *pass, mt_rect tile)
{
    const mt_survey *survey = pass->survey;
    if (survey && survey->input)
        return survey->input(&pass->surveyor->piece, tile);
    return survey ? mt_rect_grow(tile, survey->halo, survey->halo) : tile;
}

static mt_pull_cost cost_of(const mt_pipe *pipe, const mt_pass *pass, int width, int height)
{

    const mt_rect middle = {pass->area.x + (pass->area.width - width) / 2,
                            pass->area.y + (pass->area.height - height) / 2, width, height};
    const mt_rect rect = mt_pass_input(pass, middle);
    mt_pull_cost cost = mt_pull_estimate(pipe, pass->point, rect);
    if (pass->survey)
        cost.peak +=
            sizeof(float) * (double)rect.width * rect.height * pass->survey->scratch_planes;
    return cost;
}

static double held_size(const mt_pipe *pipe)
{
    double size = PROGRAM_SIZE;
    for (int point = 0; point < mt_pipe_end(pipe) || point == 0; point++) {
        const mt_pixels *pixels = mt_pipe_held(pipe, point);
        if (pixels)
            size += (double)pixels->stride * pixels->height;
    }
    return size;
}

static mt_tiling tiling_of(const mt_pass *pass, int width, int height, int workers)
{
    if (pass->survey && pass->survey->rows)
        height += mt_wrap(-height, pass->survey->rows);
    mt_tiling tiling = {MIN(width, pass->area.width), MIN(height, pass->area.height)};
    /* Enough tiles in a band that no thread waits long for the last. */
    const int across = (pass->area.width + tiling.width - 1) / tiling.width;
    const int down = workers == 1 ? 1 : (8 * workers + across - 1) / across;
    tiling.band_height = (int)MIN((gint64)down * tiling.height, pass->area.height);
    return tiling;
}

/* Pooled blocks outlast their best use, which costs up to half as much again. */
static double memory_for(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling, int workers)
{
    return held_size(pipe) + 1.5 * workers * cost_of(pipe, pass, tiling.width, tiling.height).peak +
           2.0 * (double)pass->band_row_size * tiling.band_height;
}

static gboolean check_budget(const mt_pipe *pipe, double needed, GError **error)
{
    const gint64 budget = pipe->context->memory;
    return !budget || needed <= (double)budget ||
           mt_fail(error, MT_ERROR_LIMIT, "this export needs %.0f MB of memory, and may use %d",
                   ceil(needed / MB), (int)(budget / MB));
}

/* Small tiles compute their halos over and over; large ones fall out of the cache. */
static gboolean choose_for_cpu(const mt_pipe *pipe, const mt_pass *pass, mt_tiling *best,
                               GError **error)
{
    const mt_context *context = pipe->context;
    double least_time = INFINITY, least_memory = INFINITY;
    for (int width = 32; width <= 2048; width *= 2)
        for (int height = 8; height <= 2048; height *= 2) {
            const mt_tiling tiling = tiling_of(pass, width, height, context->threads);
            const mt_pull_cost cost = cost_of(pipe, pass, tiling.width, tiling.height);
            const double memory = memory_for(pipe, pass, tiling, context->threads);
            const double time = cost.pixels / tiling.width / tiling.height *
                                (1 + (double)ROW_START_COST / tiling.width) *
                                (1 + cost.peak / SLOW_WORKING_SET);
            least_memory = MIN(least_memory, memory);
            if (time < least_time && check_budget(pipe, memory, NULL)) {
                least_time = time;
                *best = tiling;
            }
        }
    return check_budget(pipe, least_memory, error);
}

static gboolean fits_device(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                            mt_tiling tiling)
{
    const mt_device_info *info = mt_device_get_info(device);
    const mt_pull_cost cost = cost_of(pipe, pass, tiling.width, tiling.height);
    const double room = info->is_gpu ? (double)info->memory / 3 : EMULATED_DEVICE_MEMORY;
    return cost.peak <= room && 1.1 * cost.largest <= (double)mt_device_largest_buffer(device) &&
           check_budget(pipe, memory_for(pipe, pass, tiling, 1), NULL);
}

/* As large as the device's memory allows. */
static mt_tiling choose_for_device(const mt_pipe *pipe, const mt_pass *pass,
                                   const mt_device *device)
{
    mt_tiling tiling = tiling_of(pass, pass->area.width, pass->area.height, 1);
    while (!fits_device(pipe, pass, device, tiling) && MAX(tiling.width, tiling.height) > 64) {
        if (tiling.height > MAX(tiling.width / 8, 64))
            tiling = tiling_of(pass, tiling.width, (tiling.height + 1) / 2, 1);
        else
            tiling = tiling_of(pass, (tiling.width + 1) / 2, tiling.height, 1);
    }
    return tiling;
}

gboolean mt_choose_tiling(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                          mt_tiling *tiling, GError **error)
{
    const int workers = device ? 1 : pipe->context->threads;
    const gboolean ends_with_whole =
        (pass->survey && pass->survey->is_one_tile) ||
        (!mt_pipe_held(pipe, pass->point) &&
         mt_pipe_node(pipe, pass->point - 1)->piece.footprint == MT_FOOTPRINT_WHOLE);
    if (ends_with_whole)
        *tiling = tiling_of(pass, pass->area.width, pass->area.height, 1);
    else if (pipe->context->tile_size)
        *tiling = tiling_of(pass, pipe->context->tile_size, pipe->context->tile_size, workers);
    else if (device)
        *tiling = choose_for_device(pipe, pass, device);
    else
        return choose_for_cpu(pipe, pass, tiling, error);
    return check_budget(pipe, memory_for(pipe, pass, *tiling, ends_with_whole ? 1 : workers),
                        error);
}
