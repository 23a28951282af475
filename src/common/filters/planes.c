#include "common/filters/planes.h"

#include "kernels/filters/planes.h"

void mt_fill(mt_tile *tile, mt_target target, mt_image out, float value)
{
    for (int plane = 0; plane < out.layout.planes && !mt_rect_is_empty(out.rect); plane++) {
        const mt_io io = {.out = mt_image_planes(out, plane, 1)};
        MT_STEP_ON(target, tile, plane_fill, out.rect, io, &value);
    }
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
    for (int plane = 0; plane < out.layout.planes && !mt_rect_is_empty(out.rect); plane++) {
        const mt_io io = {mt_image_planes(in, plane, 1), mt_image_planes(out, plane, 1)};
        MT_STEP_ON(target, tile, plane_copy, out.rect, io, &gain);
    }
}

void mt_limit(mt_tile *tile, mt_target target, mt_image in, mt_image out, float low, float high)
{
    const plane_bounds bounds = {low, high};
    for (int plane = 0; plane < out.layout.planes; plane++) {
        const mt_io io = {mt_image_planes(in, plane, 1), mt_image_planes(out, plane, 1)};
        MT_STEP_ON(target, tile, plane_limit, out.rect, io, &bounds);
    }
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

void mt_reduce(mt_tile *tile, mt_target target, mt_image in, mt_image cells, int cell)
{
    const mt_image sums = mt_tile_scratch(
        tile, (mt_rect){in.rect.x, cells.rect.y, in.rect.width, cells.rect.height}, 1);
    for (int plane = 0; plane < cells.layout.planes; plane++) {
        const mt_io down = {mt_image_planes(in, plane, 1), sums};
        const mt_io across = {sums, mt_image_planes(cells, plane, 1)};
        if (target == MT_ON_DEVICE)
            MT_LAUNCH_STEP(tile, plane_sum_down, sums.rect, down, &cell);
        else
            sum_down(down, cell);
        MT_STEP_ON(target, tile, plane_mean_across, cells.rect, across, &cell);
    }
    mt_tile_release(tile, sums);
}

void mt_enlarge(mt_tile *tile, mt_target target, mt_image cells, mt_image out, int cell)
{
    const mt_rect read =
        mt_rect_intersect(mt_rect_grow(mt_rect_cells(out.rect, cell), 1, 1), cells.rect);
    const mt_image rows =
        mt_tile_scratch(tile, (mt_rect){out.rect.x, read.y, out.rect.width, read.height}, 1);
    for (int plane = 0; plane < out.layout.planes; plane++) {
        const mt_io across = {mt_image_planes(cells, plane, 1), rows};
        const mt_io down = {rows, mt_image_planes(out, plane, 1)};
        MT_STEP_ON(target, tile, plane_enlarge_across, rows.rect, across, &cell);
        MT_STEP_ON(target, tile, plane_enlarge_down, out.rect, down, &cell);
    }
    mt_tile_release(tile, rows);
}
