#include "common/filters/box.h"

#include "common/filters/planes.h"
#include "kernels/filters/box.h"

enum {
    LANES = 64, /* columns that the CPU takes down a block together */
    STRIP = 4,  /* rows that it takes through the passes across, within the L1 cache */
};

typedef struct {
    mt_tile *tile;
    mt_target target;
    gboolean adds;
    box_window window;
    mt_image columns, spare;
} job;

/* What box_down() does, for neighbouring columns. */
MT_INLINE void down_lanes(mt_io io, box_window a, bool adds, int x, int count, int block)
{
    const mt_rect lanes = {.width = count};
    const int top = block * box_height(&a), bottom = top + box_height(&a);
    const int first = MAX(top, io.out.rect.y),
              end = MIN(bottom, io.out.rect.y + io.out.rect.height);
    float upper[LANES], lower[LANES];
    MT_FOR_EACH_COLUMN (lanes, i)
        upper[i] = lower[i] = box_nothing(adds);
    for (int y = bottom - 1; y >= first; y--) {
        if (box_knows_row(&a, y - a.radius))
            MT_FOR_EACH_COLUMN (lanes, i)
                upper[i] = box_take(io.in, &a, adds, upper[i], x + i, y - a.radius);
        if (y < end)
            MT_FOR_EACH_COLUMN (lanes, i)
                mt_set(io.out, 0, x + i, y, upper[i]);
    }
    for (int y = top + 1; y < end; y++) {
        if (box_knows_row(&a, y + a.radius))
            MT_FOR_EACH_COLUMN (lanes, i)
                lower[i] = box_take(io.in, &a, adds, lower[i], x + i, y + a.radius);
        if (y >= first)
            MT_FOR_EACH_COLUMN (lanes, i)
                mt_set(io.out, 0, x + i, y, box_join(adds, mt_at(io.out, 0, x + i, y), lower[i]));
    }
}

/* The last lanes of a row overlap those before, rather than leave vectors unfilled. */
MT_INLINE void down_on_cpu(mt_io io, box_window window, bool adds, mt_rect blocks)
{
    MT_FOR_EACH_ROW (blocks, block)
        for (int x = 0; x < blocks.width; x += LANES)
            if (blocks.width < LANES)
                down_lanes(io, window, adds, blocks.x, blocks.width, block);
            else
                down_lanes(io, window, adds, blocks.x + MIN(x, blocks.width - LANES), LANES, block);
}

static int block_of(const box_window *window, int y)
{
    return (y - mt_wrap(y, box_height(window))) / box_height(window);
}

static void combine_down(const job *j, mt_image in)
{
    const mt_rect area = mt_rect_intersect(j->columns.rect, j->window.known);
    const int first = block_of(&j->window, area.y),
              last = block_of(&j->window, area.y + area.height - 1);
    const mt_rect blocks = {area.x, first, area.width, last - first + 1};
    const mt_io io = {in, mt_image_crop(j->columns, area)};
    if (j->target == MT_ON_DEVICE && j->adds)
        MT_LAUNCH_STEP(j->tile, box_add_down, blocks, io, &j->window);
    else if (j->target == MT_ON_DEVICE)
        MT_LAUNCH_STEP(j->tile, box_least_down, blocks, io, &j->window);
    else if (j->adds)
        down_on_cpu(io, j->window, true, blocks);
    else
        down_on_cpu(io, j->window, false, blocks);
}

static box_args plan_pass(const job *j, int length, int shorter)
{
    box_args args = {.run_count = MIN(length, BOX_RADIX)};
    args.single_count = j->adds ? length - args.run_count * shorter : 0;
    for (int i = 0; i < BOX_RADIX; i++)
        args.runs[i] = MIN(i * shorter, length - shorter);
    for (int i = 0; i < args.single_count; i++)
        args.singles[i] = length - 1 - i;
    return args;
}

/* Combines the run of `length` samples that starts at each pixel, into the spare plane `turn`. */
static mt_image combine_across(const job *j, mt_rect rows, int length, int turn)
{
    const int shorter = MAX((j->adds ? length : length + BOX_RADIX - 1) / BOX_RADIX, 1);
    const mt_rect starts = {rows.x, rows.y, rows.width - (length - 1), rows.height};
    const mt_io io = {shorter > 1 ? combine_across(j, rows, shorter, !turn) : j->columns,
                      mt_image_move(mt_image_planes(j->spare, turn, 1), starts), j->columns};
    const mt_rect area = mt_rect_rounded(j->target, starts);
    const box_args args = plan_pass(j, length, shorter);
    if (!j->adds)
        MT_STEP_ON(j->target, j->tile, box_least, area, io, &args);
    else if (args.single_count)
        MT_STEP_ON(j->target, j->tile, box_add_with_singles, area, io, &args);
    else
        MT_STEP_ON(j->target, j->tile, box_add_runs, area, io, &args);
    return io.out;
}

static void finish(const job *j, mt_image out)
{
    const mt_rect rows = mt_rect_grow(out.rect, j->window.radius, 0);
    const mt_io io = {mt_image_move(combine_across(j, rows, box_height(&j->window), 0), out.rect),
                      out};
    if (j->adds)
        MT_STEP_ON(j->target, j->tile, box_divide, out.rect, io, &j->window);
    else
        mt_copy(j->tile, j->target, io.in, out, j->window.sign);
}

void mt_box_run(mt_tile *tile, mt_target target, mt_box_kind kind, int radius, mt_image in,
                mt_image out)
{
    const mt_rect all = out.rect, wide = mt_rect_grow(all, radius, 0);
    const int rows = target == MT_ON_CPU ? MIN(STRIP, all.height) : all.height;
    const job j = {
        tile,
        target,
        kind == MT_BOX_MEAN,
        {mt_rect_intersect(mt_rect_grow(all, radius, radius), in.rect), radius,
         kind == MT_BOX_GREATEST ? -1 : 1},
        mt_tile_scratch_with_spare(tile, wide, 1),
        mt_tile_scratch_with_spare(tile, (mt_rect){wide.x, wide.y, wide.width, rows}, 2),
    };
    mt_fill_around(tile, target, j.columns, j.window.known, box_nothing(j.adds));
    for (int plane = 0; plane < out.layout.planes; plane++) {
        combine_down(&j, mt_image_planes(in, plane, 1));
        for (int y = all.y; y < all.y + all.height; y += rows)
            finish(&j, mt_image_crop(mt_image_planes(out, plane, 1),
                                     mt_rect_intersect(all, (mt_rect){all.x, y, all.width, rows})));
    }
    mt_tile_release(tile, j.spare);
    mt_tile_release(tile, j.columns);
}
