/* Filling, copying, reducing and enlarging. Each writes all planes of out.rect, whose coordinates
 * are not negative. A module's program includes "filters/planes.cl". */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

void mt_fill(mt_tile *tile, mt_target target, mt_image out, float value);
/* Fills the part of out.rect that lies outside `inner`. */
void mt_fill_around(mt_tile *tile, mt_target target, mt_image out, mt_rect inner, float value);
/* out = gain * in */
void mt_copy(mt_tile *tile, mt_target target, mt_image in, mt_image out, float gain);

/* Clamps, which also keeps a NaN from spreading through a wide filter. */
void mt_limit(mt_tile *tile, mt_target target, mt_image in, mt_image out, float low, float high);

/* The cells, of `cell` x `cell` pixels, that a rectangle touches. */
static inline mt_rect mt_rect_cells(mt_rect rect, int cell)
{
    const int x = rect.x / cell, y = rect.y / cell;
    return (mt_rect){x, y, (rect.x + rect.width - 1) / cell + 1 - x,
                     (rect.y + rect.height - 1) / cell + 1 - y};
}

/* The mean of each cell. Past in.rect, its edge is repeated. */
void mt_reduce(mt_tile *tile, mt_target target, mt_image in, mt_image cells, int cell);
/* Linear between the centres of cells; it reads one cell around those of out.rect. Past cells.rect,
 * its edge is repeated. */
void mt_enlarge(mt_tile *tile, mt_target target, mt_image cells, mt_image out, int cell);
