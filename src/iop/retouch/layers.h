/* The wavelet layer that a shape works on: the picture after some blurs, less that after more. */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

typedef struct {
    int finer, coarser; /* the numbers of blurs; a `coarser` of 0 subtracts nothing */
    double zoom;        /* the picture's scale */
} layer;

/* How far the blurs reach. */
int layer_reach(const layer *self);
/* Replaces a part of the picture with the layer. It is right at the picture's edges, and past the
 * reach from any other edge. */
void layer_extract(mt_tile *tile, mt_target target, const layer *self, mt_image image);
