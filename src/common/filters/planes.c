#include "metol/filters/planes.h"

#include "kernels/filters/planes.h"
#include "metol/device.h"

void mt_fill(mt_tile *tile, mt_target target, mt_image out, float value)
{
    MT_RUN(target, tile, plane_fill, &value, out.rect, (mt_io){.out = out});
}

void mt_fill_around(mt_tile *tile, mt_target target, mt_image out, mt_rect inner, float value)
{
    const int far = G_MAXINT / 8;
    mt_rect sides[4];
    mt_rect_rim(mt_rect_grow(inner, far, far), far, sides);
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        mt_fill(tile, target, mt_image_crop(out, mt_rect_intersect(out.rect, sides[i])), value);
}

void mt_copy(mt_tile *tile, mt_target target, mt_image in, mt_image out, float gain)
{
    MT_RUN(target, tile, plane_copy, &gain, out.rect, (mt_io){in, out});
}

void mt_limit(mt_tile *tile, mt_target target, mt_image in, mt_image out, float low, float high)
{
    const plane_bounds bounds = {low, high};
    MT_RUN(target, tile, plane_limit, &bounds, out.rect, (mt_io){in, out});
}

/* The sums of plane_sum_down(), a row at a time. */
static void sum_down(mt_io io, int cell)
{
    MT_FOR_EACH_ROW (io.out.rect, y) {
        MT_FOR_EACH_COLUMN (io.out.rect, x)
            mt_set(io.out, 0, x, y, 0.0f);
        for (int row = y * cell; row < (y + 1) * cell; row++) {
            const int from = plane_clamp_y(io.in, row);
            MT_FOR_EACH_COLUMN (io.out.rect, x)
                *mt_sample(io.out, 0, x, y) += mt_at(io.in, 0, x, from);
        }
    }
}

/* The columns of `area` from `first` to before `end`. */
static mt_rect columns_of(mt_rect area, int first, int end)
{
    first = CLAMP(first, area.x, area.x + area.width);
    return (mt_rect){first, area.y, CLAMP(end, first, area.x + area.width) - first, area.height};
}

/* Both passes of a reduction at once. It vectorises for a constant cell, away from the sides. */
MT_INLINE void reduce_columns(mt_io io, int cell, bool clamps, mt_rect area)
{
    MT_FOR_EACH_PIXEL (area, x, y) {
        float sum = 0.0f;
        MT_UNROLL
        for (int i = 0; i < cell; i++) {
            const mt_index column =
                clamps ? plane_clamp_x(io.in, x * cell + i) : (mt_index)x * cell + i;
            float part = 0.0f;
            MT_UNROLL
            for (int j = 0; j < cell; j++)
                part += mt_sample(io.in, 0, 0, plane_clamp_y(io.in, y * cell + j))[column];
            sum += part;
        }
        mt_set(io.out, 0, x, y, sum / (float)(cell * cell));
    }
}

MT_INLINE void reduce_directly(mt_io io, int shift)
{
    const mt_rect in = io.in.rect, all = io.out.rect;
    const int first = mt_rect_reduce(in, shift).x, end = MAX((in.x + in.width) >> shift, first);
    reduce_columns(io, 1 << shift, true, columns_of(all, all.x, first));
    reduce_columns(io, 1 << shift, false, columns_of(all, first, end));
    reduce_columns(io, 1 << shift, true, columns_of(all, end, G_MAXINT));
}

void mt_reduce(mt_tile *tile, mt_target target, mt_image in, mt_image cells, int cell)
{
    const int count = mt_planes_at_once(tile, cells);
    const mt_image sums = mt_tile_scratch(
        tile, (mt_rect){in.rect.x, cells.rect.y, in.rect.width, cells.rect.height}, count);
    for (int plane = 0; plane < cells.layout.planes; plane += count) {
        const mt_io down = {mt_image_planes(in, plane, count), sums};
        const mt_io across = {sums, mt_image_planes(cells, plane, count)};
        if (target == MT_ON_DEVICE) {
            MT_RUN(MT_ON_DEVICE, tile, plane_sum_down, &cell, sums.rect, down);
            MT_RUN(MT_ON_DEVICE, tile, plane_mean_across, &cell, cells.rect, across);
        } else if (cell == 2) {
            reduce_directly((mt_io){down.in, across.out}, 1);
        } else if (cell == 4) {
            reduce_directly((mt_io){down.in, across.out}, 2);
        } else {
            sum_down(down, cell);
            MT_RUN(MT_ON_CPU, tile, plane_mean_across, &cell, cells.rect, across);
        }
    }
    mt_tile_release(tile, sums);
}

/* What plane_enlarge_across() does. Where a cell is a power of two, the pixels between any two
 * centres have the very same shares, and need no gathering. */
MT_INLINE void enlarge_in_phases(mt_io io, int shift)
{
    const int cell = 1 << shift, half = cell / 2;
    const mt_rect in = io.in.rect, all = io.out.rect;
    const int first = MAX(-((half - all.x) >> shift), in.x);
    const int end = MIN((all.x + all.width - half) >> shift, in.x + in.width - 1);
    const mt_rect gaps = {first, all.y, MAX(end - first, 0), all.height};
    MT_FOR_EACH_PIXEL (gaps, x, y) {
        const float left = mt_at(io.in, 0, x, y), right = mt_sample(io.in, 0, x, y)[1];
        float *pixels = mt_sample(io.out, 0, half, y) + (mt_index)x * cell;
        MT_UNROLL
        for (int i = 0; i < cell; i++)
            pixels[i] = mt_mix(left, right, (float)(2 * i + 1) / (float)(2 * cell));
    }
    const mt_rect sides[] = {columns_of(all, all.x, first * cell + half),
                             columns_of(all, (first + gaps.width) * cell + half, G_MAXINT)};
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        MT_RUN(MT_ON_CPU, NULL, plane_enlarge_across, &cell, sides[i], io);
}

void mt_enlarge(mt_tile *tile, mt_target target, mt_image cells, mt_image out, int cell)
{
    const mt_rect read =
        mt_rect_intersect(mt_rect_grow(mt_rect_cells(out.rect, cell), 1, 1), cells.rect);
    const int count = mt_planes_at_once(tile, out);
    const mt_image rows =
        mt_tile_scratch(tile, (mt_rect){out.rect.x, read.y, out.rect.width, read.height}, count);
    for (int plane = 0; plane < out.layout.planes; plane += count) {
        const mt_io across = {mt_image_planes(cells, plane, count), rows};
        const mt_io down = {rows, mt_image_planes(out, plane, count)};
        if (target == MT_ON_CPU && cell == 2)
            enlarge_in_phases(across, 1);
        else if (target == MT_ON_CPU && cell == 4)
            enlarge_in_phases(across, 2);
        else
            MT_RUN(target, tile, plane_enlarge_across, &cell, rows.rect, across);
        MT_RUN(target, tile, plane_enlarge_down, &cell, out.rect, down);
    }
    mt_tile_release(tile, rows);
}
