/* What a tile takes of a device is counted, by pulling it through the whole chain on a stand-in
 * that computes nothing. The nodes' costs do not say how their scratch is divided into buffers. */
#include "pipe/device_tiling.h"

#include "pipe/cost.h"
#include "pipe/pull.h"

enum {
    SHORTEST_SIDE = 32,
    /* A device that is itself the CPU gains nothing from tiles larger than this. */
    EMULATED_DEVICE_MEMORY = 256 << 20,
};

/* Against the work of a single tile. Past the first, the CPU is the better choice, since it can
 * hold a picture and filter it in place. The second is worth paying to leave memory to other
 * programs. */
#define MOST_REPETITION 2
#define SLIGHT_REPETITION 1.1

static mt_rect tile_at(const mt_pass *pass, mt_tiling tiling, int x, int y)
{
    const mt_rect area = pass->area;
    return mt_rect_intersect(area, (mt_rect){area.x + x, area.y + y, tiling.width, tiling.height});
}

/* Tiles in the middle have the most neighbours, and so the largest halos. */
static mt_rect middle_tile(const mt_pass *pass, mt_tiling tiling)
{
    return tile_at(pass, tiling, (pass->area.width - 1) / tiling.width / 2 * tiling.width,
                   (pass->area.height - 1) / tiling.height / 2 * tiling.height);
}

static double work_of(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling)
{
    double work = 0;
    for (int y = 0; y < pass->area.height; y += tiling.height)
        for (int x = 0; x < pass->area.width; x += tiling.width)
            work += mt_estimate_tile(pipe, pass, tile_at(pass, tiling, x, y), FALSE).work;
    return work;
}

static mt_device_use rehearse(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                              mt_rect tile)
{
    g_autoptr(mt_device) stand_in = mt_device_new_stand_in(device);
    g_autoptr(mt_worker) worker = mt_worker_new(pipe, stand_in);
    const mt_image image = mt_pass_pull(worker, pass, tile);
    if (pass->band_row_size) { /* one band is filled while another comes down */
        mt_device_acquire(stand_in, pass->band_row_size * tile.height, NULL);
        mt_device_acquire(stand_in, pass->band_row_size * tile.height, NULL);
    } else if (!pass->survey) { /* for the buffer in which it comes down, or is held */
        mt_worker_take(worker, tile, image.layout.planes);
    }
    return mt_device_get_use(stand_in);
}

/* Of the device, in bytes; infinite if a buffer is too large for it, or the budget too small. */
static double memory_of(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                        mt_tiling tiling)
{
    const mt_rect tile = middle_tile(pass, tiling);
    const double largest = (double)mt_device_largest_buffer(device);
    if (mt_estimate_tile(pipe, pass, tile, FALSE).largest > largest)
        return INFINITY;
    const mt_device_use use = rehearse(pipe, pass, device, tile);
    /* A warp may need a little more for another tile than for this one. */
    const double margin =
        tile.width < pass->area.width || tile.height < pass->area.height ? 1.1 : 1;
    return margin * use.largest <= largest &&
                   mt_check_budget(pipe, mt_pass_memory(pipe, pass, tiling, margin * use.peak),
                                   NULL)
               ? margin * use.peak
               : INFINITY;
}

/* Halves the side that costs less work, or else the height, since rows are streamed. FALSE if the
 * tiles are as small as they get. */
static gboolean halve(const mt_pipe *pipe, const mt_pass *pass, mt_tiling *tiling, double *work)
{
    const int width = tiling->width, height = tiling->height;
    const mt_tiling lower = mt_tiling_of(pass, width, MAX((height + 1) / 2, SHORTEST_SIDE), 1);
    const mt_tiling narrower = mt_tiling_of(pass, MAX((width + 1) / 2, SHORTEST_SIDE), height, 1);
    const double if_lower = lower.height < height ? work_of(pipe, pass, lower) : INFINITY;
    const double if_narrower = narrower.width < width ? work_of(pipe, pass, narrower) : INFINITY;
    const gboolean is_lower = if_lower <= 1.02 * if_narrower;
    *tiling = is_lower ? lower : narrower;
    *work = is_lower ? if_lower : if_narrower;
    return isfinite(*work);
}

gboolean mt_choose_device_tiling(const mt_pipe *pipe, const mt_pass *pass, const mt_device *device,
                                 mt_tiling *best)
{
    const mt_device_info *info = mt_device_get_info(device);
    const double room = (double)mt_device_room(device) - mt_device_get_use(device).now;
    const double ample =
        MIN(info->is_gpu ? (double)info->memory / 3 : EMULATED_DEVICE_MEMORY, room);
    const int side = mt_pass_fixed_side(pipe, pass);
    mt_tiling tiling = mt_tiling_of(pass, side ? side : MT_MAX_SIDE, side ? side : MT_MAX_SIDE, 1);
    *best = tiling;
    if (side)
        return memory_of(pipe, pass, device, tiling) <= room;

    double work = work_of(pipe, pass, tiling), most_work = MOST_REPETITION * work;
    gboolean is_found = FALSE;
    do {
        const double memory = memory_of(pipe, pass, device, tiling);
        if (memory <= ample) {
            *best = tiling;
            return TRUE;
        }
        if (memory <= room && !is_found) {
            *best = tiling;
            most_work = MIN(most_work, SLIGHT_REPETITION * work);
            is_found = TRUE;
        }
    } while (halve(pipe, pass, &tiling, &work) && work <= most_work);
    return is_found;
}
