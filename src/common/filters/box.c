#include "metol/filters/box.h"

#include "kernels/filters/box.h"
#include "metol/filters/planes.h"
#include "metol/tile.h"

enum {
    LANES = 64, /* columns that the CPU takes down a block together */
    STRIP = 4,  /* rows that it takes through the passes across, within the L1 cache */
};

typedef struct {
    mt_tile *tile;
    mt_target target;
    gboolean adds;
    box_window window;
    mt_image columns, spare; /* the first is what the pass down leaves for the rows in hand */
} job;

/* What box_down() does, for neighbouring columns. */
MT_INLINE void down_lanes(mt_io io, box_window a, box_way way, int x, int count, int block)
{
    const bool adds = way != BOX_LEAST;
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
                upper[i] = box_take(io, &a, way, upper[i], x + i, y - a.radius);
        if (y < end)
            MT_FOR_EACH_COLUMN (lanes, i)
                mt_set(io.out, 0, x + i, y, upper[i]);
    }
    for (int y = top + 1; y < end; y++) {
        if (box_knows_row(&a, y + a.radius))
            MT_FOR_EACH_COLUMN (lanes, i)
                lower[i] = box_take(io, &a, way, lower[i], x + i, y + a.radius);
        if (y >= first)
            MT_FOR_EACH_COLUMN (lanes, i)
                mt_set(io.out, 0, x + i, y, box_join(adds, mt_at(io.out, 0, x + i, y), lower[i]));
    }
}

/* The last lanes of a row overlap those before, rather than leave vectors unfilled. */
MT_INLINE void down_on_cpu(mt_io io, box_window window, box_way way, mt_rect blocks)
{
    MT_FOR_EACH_ROW (blocks, block)
        for (int x = 0; x < blocks.width; x += LANES)
            if (blocks.width < LANES)
                down_lanes(io, window, way, blocks.x, blocks.width, block);
            else
                down_lanes(io, window, way, blocks.x + MIN(x, blocks.width - LANES), LANES, block);
}

static int block_of(const box_window *window, int y)
{
    return (y - mt_wrap(y, box_height(window))) / box_height(window);
}

static void combine_down(const job *j, mt_io io)
{
    const mt_rect area = io.out.rect = mt_rect_intersect(io.out.rect, j->window.known);
    const int first = block_of(&j->window, area.y),
              last = block_of(&j->window, area.y + area.height - 1);
    const mt_rect blocks = {area.x, first, area.width, last - first + 1};
    const gboolean multiplies = io.aux.layout.planes > 0;
    if (j->target == MT_ON_DEVICE && multiplies)
        MT_RUN(MT_ON_DEVICE, j->tile, box_add_products_down, &j->window, blocks, io);
    else if (j->target == MT_ON_DEVICE && j->adds)
        MT_RUN(MT_ON_DEVICE, j->tile, box_add_down, &j->window, blocks, io);
    else if (j->target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, j->tile, box_least_down, &j->window, blocks, io);
    else if (multiplies)
        down_on_cpu(io, j->window, BOX_SUM_OF_PRODUCTS, blocks);
    else if (j->adds)
        down_on_cpu(io, j->window, BOX_SUM, blocks);
    else
        down_on_cpu(io, j->window, BOX_LEAST, blocks);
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
        MT_RUN(j->target, j->tile, box_least, &args, area, io);
    else if (args.single_count)
        MT_RUN(j->target, j->tile, box_add_with_singles, &args, area, io);
    else
        MT_RUN(j->target, j->tile, box_add_runs, &args, area, io);
    return io.out;
}

static void finish(const job *j, mt_image out)
{
    const mt_rect rows = mt_rect_grow(out.rect, j->window.radius, 0);
    const mt_io io = {mt_image_move(combine_across(j, rows, box_height(&j->window), 0), out.rect),
                      out};
    if (j->adds)
        MT_RUN(j->target, j->tile, box_divide, &j->window, out.rect, io);
    else
        mt_copy(j->tile, j->target, io.in, out, j->window.gain);
}

/* The rows of a block, in one of the two halves of `ring`. */
static mt_image block_in(const job *j, mt_image ring, mt_rect all, int block)
{
    const int height = box_height(&j->window);
    const mt_rect rows = {ring.rect.x, block * height, ring.rect.width, height};
    const mt_rect half = {rows.x, ring.rect.y + (block & 1) * height, rows.width, height};
    return mt_image_crop(mt_image_move(mt_image_crop(ring, half), rows),
                         mt_rect_intersect(rows, (mt_rect){rows.x, all.y, rows.width, all.height}));
}

static void finish_rows(job j, mt_image columns, mt_image out)
{
    const mt_rect all = columns.rect;
    const int rows = j.spare.rect.height;
    j.columns = columns;
    for (int y = all.y; y < all.y + all.height; y += rows)
        finish(&j, mt_image_crop(out, (mt_rect){out.rect.x, y, out.rect.width,
                                                MIN(rows, all.y + all.height - y)}));
}

/* Each block is finished while it is in the cache, but only after the next has read the input. */
static void roll(const job *j, mt_io io)
{
    const mt_rect all = io.out.rect;
    const int first = block_of(&j->window, all.y),
              end = block_of(&j->window, all.y + all.height - 1) + 1;
    for (int block = first; block <= end; block++) {
        if (block < end)
            combine_down(j, (mt_io){io.in, block_in(j, j->columns, all, block), io.aux});
        if (block > first)
            finish_rows(*j, block_in(j, j->columns, all, block - 1), io.out);
    }
}

static void filter(mt_tile *tile, mt_target target, gboolean adds, box_window window, mt_io io)
{
    const mt_rect all = io.out.rect, wide = mt_rect_grow(all, window.radius, 0);
    const gboolean rolls = target == MT_ON_CPU && all.height > 2 * box_height(&window);
    const mt_rect ring = {wide.x, wide.y, wide.width, 2 * box_height(&window)};
    const mt_rect strip = {wide.x, wide.y, wide.width,
                           target == MT_ON_CPU ? MIN(STRIP, all.height) : all.height};
    window.known = mt_rect_intersect(mt_rect_grow(all, window.radius, window.radius), io.in.rect);
    const job j = {tile,
                   target,
                   adds,
                   window,
                   mt_tile_scratch_with_spare(tile, rolls ? ring : wide, 1),
                   mt_tile_scratch_with_spare(tile, strip, 2)};
    mt_fill_around(tile, target, j.columns, window.known, box_nothing(adds));
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        const mt_io one = {mt_image_planes(io.in, plane, 1), mt_image_planes(io.out, plane, 1),
                           io.aux};
        if (rolls) {
            roll(&j, one);
        } else {
            combine_down(&j, (mt_io){one.in, j.columns, one.aux});
            finish_rows(j, j.columns, one.out);
        }
    }
    mt_tile_release(tile, j.spare);
    mt_tile_release(tile, j.columns);
}

void mt_box_run(mt_tile *tile, mt_target target, mt_box_kind kind, int radius, mt_image in,
                mt_image out)
{
    const box_window window = {.radius = radius, kind == MT_BOX_GREATEST ? -1 : 1};
    filter(tile, target, kind == MT_BOX_MEAN, window, (mt_io){in, out});
}

void mt_box_moment(mt_tile *tile, mt_target target, int radius, mt_io io, float gain)
{
    filter(tile, target, TRUE, (box_window){.radius = radius, gain}, io);
}
