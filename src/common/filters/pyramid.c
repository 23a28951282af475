#include "metol/filters/pyramid.h"

#include "kernels/filters/pyramid.h"
#include "metol/device.h"

static const int no_args;

void mt_pyramid_reduce(mt_tile *tile, mt_target target, mt_image fine, mt_image coarse)
{
    const mt_rect finer = mt_pyramid_finer(coarse.rect);
    const int count = mt_planes_at_once(tile, coarse);
    const mt_image rows = mt_tile_scratch(
        tile, (mt_rect){finer.x, coarse.rect.y, finer.width, coarse.rect.height}, count);
    for (int plane = 0; plane < coarse.layout.planes; plane += count) {
        const mt_io down = {mt_image_planes(fine, plane, count), rows};
        const mt_io across = {rows, mt_image_planes(coarse, plane, count)};
        MT_RUN(target, tile, pyramid_reduce_down, &no_args, rows.rect, down);
        MT_RUN(target, tile, pyramid_reduce_across, &no_args, coarse.rect, across);
    }
    mt_tile_release(tile, rows);
}

mt_image mt_pyramid_expand(mt_tile *tile, mt_target target, mt_image coarse, mt_rect rect)
{
    const mt_rect read = mt_pyramid_coarser(rect), cells = mt_rect_grow(read, -1, -1);
    const mt_rect whole_cells = {2 * cells.x, 2 * cells.y, 2 * cells.width, 2 * cells.height};
    const mt_image fine = mt_tile_scratch(tile, whole_cells, coarse.layout.planes);
    const int count = mt_planes_at_once(tile, coarse);
    const mt_image rows = mt_tile_scratch(
        tile, (mt_rect){whole_cells.x, read.y, whole_cells.width, read.height}, count);
    for (int plane = 0; plane < coarse.layout.planes; plane += count) {
        const mt_io across = {mt_image_planes(coarse, plane, count), rows};
        const mt_io down = {rows, mt_image_planes(fine, plane, count)};
        MT_RUN(target, tile, pyramid_expand_across, &no_args, mt_rect_grow(cells, 0, 1), across);
        MT_RUN(target, tile, pyramid_expand_down, &no_args,
               (mt_rect){whole_cells.x, cells.y, whole_cells.width, cells.height}, down);
    }
    mt_tile_release(tile, rows);
    return mt_image_crop(fine, rect);
}
