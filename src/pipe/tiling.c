#include "pipe/tiling.h"

#include "common/error.h"
#include "imageio/budget.h"
#include "pipe/pull.h"

enum {
    MB = 1 << 20,
    MOST_REPETITION = 6, /* tiles that take more times the work of one are no way to save memory */
    /* The working set at which cache misses have doubled a tile's time. */
    SLOW_WORKING_SET = 12 * MB,
    DEAR_MEMORY_MB = 2000, /* taking this much more counts as doubling the time */
    ROW_START_COST = 24,   /* in pixels: a loop's set-up and its scalar remainder */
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

static mt_pull_cost cost_of(const mt_pipe *pipe, const mt_pass *pass, int width, int height,
                            gboolean on_cpu)
{
    const mt_rect middle = {pass->area.x + (pass->area.width - width) / 2,
                            pass->area.y + (pass->area.height - height) / 2, width, height};
    const mt_rect rect = mt_pass_input(pass, middle);
    mt_pull_cost cost = mt_pull_estimate(pipe, pass->point, rect, on_cpu);
    if (pass->survey)
        cost.peak +=
            sizeof(float) * (double)rect.width * rect.height * pass->survey->scratch_planes;
    return cost;
}

double mt_held_size(const mt_pipe *pipe, int point)
{
    const mt_signal *signal = mt_pipe_signal(pipe, point);
    return (double)sizeof(float) * signal->width * signal->height * signal->planes;
}

static double photo_size(const mt_photo *photo)
{
    return photo ? (double)photo->pixels.stride * photo->pixels.height + photo_size(photo->alpha)
                 : 0;
}

/* What the process has between passes. */
static double lasting_size(const mt_pipe *pipe)
{
    return MT_PROGRAM_SIZE + photo_size(pipe->photo) + pipe->table_size +
           (pipe->start ? mt_held_size(pipe, pipe->start) : 0);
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
static double memory_for(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling, int workers,
                         mt_pull_cost cost)
{
    const int bands = tiling.band_height < pass->area.height ? 2 : 1;
    return lasting_size(pipe) + pass->target_size + 1.5 * workers * cost.peak +
           bands * (double)pass->band_row_size * tiling.band_height;
}

gboolean mt_check_budget(const mt_pipe *pipe, double needed, GError **error)
{
    const gint64 budget = pipe->context->memory;
    return !budget || needed <= (double)budget ||
           mt_fail(error, MT_ERROR_LIMIT, "this export needs %.0f MB of memory, and may use %d",
                   ceil(needed / MB), (int)(budget / MB));
}

/* Work is slower once it falls out of the cache, and memory has a price of its own. */
static double time_for(const mt_pipe *pipe, double work, double working_set, double memory)
{
    const double price = 1 + (memory - lasting_size(pipe)) / (DEAR_MEMORY_MB * (double)MB);
    return mt_check_budget(pipe, memory, NULL)
               ? work * (1 + MIN(working_set / SLOW_WORKING_SET, 1)) * price
               : INFINITY;
}

mt_estimate mt_estimate_work(const mt_pipe *pipe, double work, double scratch_size)
{
    const double memory = lasting_size(pipe) + scratch_size;
    return (mt_estimate){time_for(pipe, work, scratch_size, memory), memory};
}

static mt_estimate estimate_tiling(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling)
{
    const double tiles = ceil((double)pass->area.width / tiling.width) *
                         ceil((double)pass->area.height / tiling.height);
    const int threads = pipe->context->threads, workers = (int)MIN(threads, tiles);
    const mt_pull_cost cost = cost_of(pipe, pass, tiling.width, tiling.height, TRUE);
    const double memory = memory_for(pipe, pass, tiling, workers, cost);
    const double shares =
        (double)pass->area.width * pass->area.height / tiling.width / tiling.height;
    const double idle = ceil(tiles / threads) * threads / tiles;
    const double work = cost.work * shares * idle * (1 + (double)ROW_START_COST / tiling.width);
    return (mt_estimate){time_for(pipe, work, cost.peak, memory), memory};
}

static double work_for_a_pixel(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling)
{
    return cost_of(pipe, pass, tiling.width, tiling.height, TRUE).work / tiling.width /
           tiling.height;
}

static gboolean is_one_tile(const mt_pipe *pipe, const mt_pass *pass)
{
    return (pass->survey && pass->survey->is_one_tile) ||
           (!mt_pipe_holds(pipe, pass->point) &&
            mt_pipe_node(pipe, pass->point - 1)->piece.footprint == MT_FOOTPRINT_WHOLE);
}

/* Small tiles compute their halos over and over; large ones fall out of the cache. */
static mt_estimate choose_for_cpu(const mt_pipe *pipe, const mt_pass *pass, mt_tiling *best)
{
    const int side = is_one_tile(pipe, pass) ? MT_MAX_SIDE : pipe->context->tile_size;
    *best = tiling_of(pass, side ? side : MT_MAX_SIDE, side ? side : MT_MAX_SIDE,
                      pipe->context->threads);
    mt_estimate least = estimate_tiling(pipe, pass, *best);
    const double most_work = MOST_REPETITION * work_for_a_pixel(pipe, pass, *best);
    for (int width = 32; !side && width <= 2048; width *= 2)
        for (int height = 8; height <= 2048; height *= 2) {
            const mt_tiling tiling = tiling_of(pass, width, height, pipe->context->threads);
            if (work_for_a_pixel(pipe, pass, tiling) > most_work)
                continue;
            const mt_estimate estimate = estimate_tiling(pipe, pass, tiling);
            if (estimate.time < least.time)
                *best = tiling;
            least =
                (mt_estimate){MIN(least.time, estimate.time), MIN(least.memory, estimate.memory)};
        }
    return least;
}

mt_estimate mt_estimate_pass(const mt_pipe *pipe, const mt_pass *pass)
{
    return choose_for_cpu(pipe, pass, &(mt_tiling){0});
}

static gboolean fits_device(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                            mt_tiling tiling)
{
    const mt_device_info *info = mt_device_get_info(device);
    const mt_pull_cost cost = cost_of(pipe, pass, tiling.width, tiling.height, FALSE);
    const double room = info->is_gpu ? (double)info->memory / 3 : EMULATED_DEVICE_MEMORY;
    return cost.peak <= room && 1.1 * cost.largest <= (double)mt_device_largest_buffer(device) &&
           mt_check_budget(pipe, memory_for(pipe, pass, tiling, 1, cost), NULL);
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
    if (!device)
        return mt_check_budget(pipe, choose_for_cpu(pipe, pass, tiling).memory, error);
    const int side = is_one_tile(pipe, pass) ? MT_MAX_SIDE : pipe->context->tile_size;
    *tiling = side ? tiling_of(pass, side, side, 1) : choose_for_device(pipe, pass, device);
    const mt_pull_cost cost = cost_of(pipe, pass, tiling->width, tiling->height, FALSE);
    return mt_check_budget(pipe, memory_for(pipe, pass, *tiling, 1, cost), error);
}
