#include "metol/filters/detail.h"

#include "kernels/detail.h"
#include "metol/tile.h"

void mt_soften(mt_tile *tile, mt_target target, mt_image in, mt_image out)
{
    const char *callers = tile->program;
    tile->program = "detail.cl";
    const mt_image between = mt_tile_scratch(tile, mt_rect_grow(out.rect, MT_SOFTEN_HALO, 0), 1);
    const mt_io passes[] = {{in, between}, {between, out}};
    for (int i = 0; i < 2; i++)
        MT_RUN(target, tile, mt_soften_along, &((mt_axis){i, 1 - i}), passes[i].out.rect,
               passes[i]);
    tile->program = callers;
}

mt_image mt_detail_mask(mt_tile *tile, mt_target target, mt_image rgb, mt_rect area,
                        const float balance[3], float threshold)
{
    const char *callers = tile->program;
    tile->program = "detail.cl";
    const mt_detail_args args = {{1 / balance[0], 1 / balance[1], 1 / balance[2]},
                                 16 / MAX(threshold, 1e-7f)};
    const mt_image root =
        mt_tile_scratch(tile, mt_rect_grow(area, MT_DETAIL_HALO, MT_DETAIL_HALO), 1);
    const mt_image edges = mt_tile_scratch(tile, mt_rect_grow(root.rect, -1, -1), 1);
    MT_RUN(target, tile, mt_detail_root, &args, root.rect, (mt_io){rgb, root});
    MT_RUN(target, tile, mt_detail_edges, &args, edges.rect, (mt_io){root, edges});
    tile->program = callers;

    const mt_image mask = mt_image_crop(edges, area);
    mt_soften(tile, target, edges, mask);
    return mask;
}
