#include "pipe/tiling.h"

#include "imageio/budget.h"
#include "metol/error.h"
#include "pipe/cost.h"
#include "pipe/pull.h"

enum {
    MB = 1 << 20,
    MOST_REPETITION = 6, /* tiles that take more times the work of one are no way to save memory */
    DEAR_MEMORY_MB = 2000, /* taking this much more counts as doubling the time */
};

mt_rect mt_pass_input(const mt_pass *pass, mt_rect tile)
{
    const mt_survey *survey = pass->survey;
    if (survey && survey->input)
        return survey->input(&pass->surveyor->piece, tile);
    return survey ? mt_rect_grow(tile, survey->halo, survey->halo) : tile;
}

mt_image mt_pass_pull(mt_worker *worker, const mt_pass *pass, mt_rect tile)
{
    const mt_survey *survey = pass->survey;
    if (!survey)
        return mt_pull(worker, pass->stage, tile, MT_EDGE_REPEAT);
    const mt_image image =
        mt_pull(worker, pass->stage, mt_pass_input(pass, tile), pass->surveyor->piece.edge);
    mt_worker_call(worker, pass->surveyor, survey->process, survey->process_cl, image,
                   (mt_image){.rect = tile});
    return image;
}

static mt_tile_cost cost_of(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling)
{
    const mt_rect area = pass->area;
    const mt_rect middle = {area.x + (area.width - tiling.width) / 2,
                            area.y + (area.height - tiling.height) / 2, tiling.width,
                            tiling.height};
    return mt_estimate_tile(pipe, pass, middle, TRUE);
}

double mt_held_size(const mt_pipe *pipe, int stage)
{
    const mt_signal *signal = mt_pipe_signal(pipe, stage);
    return (double)sizeof(float) * signal->width * signal->height * signal->planes;
}

static double photo_size(const mt_photo *photo)
{
    return photo ? (double)photo->pixels.stride * photo->pixels.height + photo_size(photo->alpha)
                 : 0;
}

/* What the process has between passes. */
static double lasting_size(const mt_pipe *pipe, const mt_pass *pass)
{
    const double driver =
        pipe->context->device && pipe->context->is_device_optional ? MT_DRIVER_SIZE : 0;
    return MT_PROGRAM_SIZE + driver + photo_size(pipe->photo) + pipe->table_size + pass->reserved +
           (pass->from ? mt_held_size(pipe, pass->from) : 0);
}

mt_tiling mt_tiling_of(const mt_pass *pass, int width, int height, int workers)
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

double mt_pass_memory(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling, double tiles_size)
{
    const int bands = tiling.band_height < pass->area.height ? 2 : 1;
    /* Pooled blocks outlast their best use, which costs up to half as much again. */
    return lasting_size(pipe, pass) + pass->target_size + 1.5 * tiles_size +
           bands * (double)pass->band_row_size * tiling.band_height;
}

gboolean mt_refuse_memory(double needed, gint64 budget, GError **error)
{
    return mt_fail(error, MT_ERROR_LIMIT, "this export needs %.0f MB of memory, and may use %d",
                   ceil(needed / MB), (int)(budget / MB));
}

gboolean mt_check_budget(const mt_pipe *pipe, double needed, GError **error)
{
    const gint64 budget = pipe->context->memory;
    return !budget || needed <= (double)budget || mt_refuse_memory(needed, budget, error);
}

/* Memory has a price of its own. */
static double time_for(const mt_pipe *pipe, const mt_pass *pass, double work, double memory)
{
    const double price = 1 + (memory - lasting_size(pipe, pass)) / (DEAR_MEMORY_MB * (double)MB);
    return mt_check_budget(pipe, memory, NULL) ? work * price : INFINITY;
}

mt_estimate mt_estimate_call(const mt_pipe *pipe, const mt_pass *pass, double work,
                             double scratch_size)
{
    const double memory = lasting_size(pipe, pass) + scratch_size;
    return (mt_estimate){time_for(pipe, pass, work, memory), memory};
}

static mt_estimate estimate_tiling(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling,
                                   mt_tile_cost cost)
{
    const double tiles = ceil((double)pass->area.width / tiling.width) *
                         ceil((double)pass->area.height / tiling.height);
    const int threads = pipe->context->threads, workers = (int)MIN(threads, tiles);
    const double memory = mt_pass_memory(pipe, pass, tiling, workers * cost.peak);
    const double shares =
        (double)pass->area.width * pass->area.height / tiling.width / tiling.height;
    const double idle = ceil(tiles / threads) * threads / tiles;
    /* The last tile may be small, but the pass lasts at least as long as a full one. */
    const double work = cost.work * MAX(shares * idle, threads);
    return (mt_estimate){time_for(pipe, pass, work, memory), memory};
}

static double work_for_a_pixel(mt_tiling tiling, mt_tile_cost cost)
{
    return cost.work / tiling.width / tiling.height;
}

int mt_pass_fixed_side(const mt_pipe *pipe, const mt_pass *pass)
{
    const gboolean is_one_tile =
        (pass->survey && pass->survey->is_one_tile) ||
        (pass->stage > pass->from &&
         mt_pipe_node(pipe, pass->stage - 1)->piece.footprint == MT_FOOTPRINT_WHOLE);
    return is_one_tile ? MT_MAX_SIDE : pipe->context->tile_size;
}

/* The side nearest to `wanted` that cuts a length into equal parts, and so leaves no sliver. */
static int evened(int wanted, int length, int multiple)
{
    const int parts = MAX((length + wanted / 2) / wanted, 1);
    return ((length - 1) / parts / multiple + 1) * multiple;
}

/* Small tiles compute their halos over and over; large ones fall out of the cache. */
mt_estimate mt_estimate_pass(const mt_pipe *pipe, const mt_pass *pass, mt_tiling *best)
{
    const int side = mt_pass_fixed_side(pipe, pass), threads = pipe->context->threads;
    *best = mt_tiling_of(pass, side ? side : MT_MAX_SIDE, side ? side : MT_MAX_SIDE, threads);
    const mt_tile_cost whole = cost_of(pipe, pass, *best);
    mt_estimate least = estimate_tiling(pipe, pass, *best, whole);
    const double most_work = MOST_REPETITION * work_for_a_pixel(*best, whole);
    for (int width = 32; !side && width <= 2048 && width < 2 * MAX(pass->area.width, 32);
         width *= 2)
        for (int height = 8; height <= 2048 && height < 2 * MAX(pass->area.height, 8);
             height *= 2) {
            const mt_tiling tiling =
                mt_tiling_of(pass, evened(width, pass->area.width, MT_PAIR_WIDTH),
                             evened(height, pass->area.height, 8), threads);
            const mt_tile_cost cost = cost_of(pipe, pass, tiling);
            if (work_for_a_pixel(tiling, cost) > most_work)
                continue;
            const mt_estimate estimate = estimate_tiling(pipe, pass, tiling, cost);
            if (estimate.time < least.time || (isinf(least.time) && estimate.memory < least.memory))
                *best = tiling;
            least = (mt_estimate){.time = MIN(least.time, estimate.time),
                                  .memory = MIN(least.memory, estimate.memory)};
        }
    return least;
}

gboolean mt_choose_tiling(const mt_pipe *pipe, const mt_pass *pass, mt_tiling *tiling,
                          GError **error)
{
    return mt_check_budget(pipe, mt_estimate_pass(pipe, pass, tiling).memory - MT_LATE_TABLES_SIZE,
                           error);
}
