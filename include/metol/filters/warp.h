/* Samples a warp's input between its pixels, with the piece's interpolator. The piece's edge is
 * MT_EDGE_MIRROR, and its program includes "filters/warp.cl". */
#pragma once

#include "metol/filters/origins.h"

/* The input that holds every tap for places within `bounds`. */
mt_rect mt_warp_input(const mt_piece *piece, mt_bounds bounds);
/* For exported_roi_in(): `bounds` with a margin, in the picture, as darktable rounds it. */
mt_rect mt_warp_exported(const mt_piece *piece, mt_bounds bounds, double margin);
/* How far the interpolator reaches. */
int mt_warp_reach(const mt_piece *piece);
/* `places` has the planes x, y and a gain, and `out` has one plane or three. A place past the
 * picture takes its edge. */
void mt_warp_run(mt_tile *tile, mt_target target, mt_image in, mt_image places, mt_image out);
