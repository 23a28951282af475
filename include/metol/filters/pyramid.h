/* Steps between the levels of a Gaussian or Laplacian pyramid. Each level has its own coordinates,
 * which may be negative. A module's program includes "filters/pyramid.cl". */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

/* What reducing to a rectangle reads of the finer level. */
static inline mt_rect mt_pyramid_finer(mt_rect coarse)
{
    return (mt_rect){2 * coarse.x - 2, 2 * coarse.y - 2, 2 * coarse.width + 3,
                     2 * coarse.height + 3};
}

/* What expanding to a rectangle reads of the coarser level. */
static inline mt_rect mt_pyramid_coarser(mt_rect fine)
{
    const int x = (fine.x >> 1) - 1, y = (fine.y >> 1) - 1;
    return (mt_rect){x, y, ((fine.x + fine.width - 1) >> 1) + 2 - x,
                     ((fine.y + fine.height - 1) >> 1) + 2 - y};
}

/* Fills each plane of coarse.rect. */
void mt_pyramid_reduce(mt_tile *tile, mt_target target, mt_image fine, mt_image coarse);
/* New scratch with the planes of `coarse`, expanded to `rect`. */
mt_image mt_pyramid_expand(mt_tile *tile, mt_target target, mt_image coarse, mt_rect rect);
