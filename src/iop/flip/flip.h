/* The eight orientations. */
#pragma once

#include "kernels/pass.h"

/* Input coordinates as an affine function of the output's. */
typedef struct {
    int x, x_per_column, x_per_row;
    int y, y_per_column, y_per_row;
} flip_args;

MT_INLINE int flip_source_x(const flip_args *a, int x, int y)
{
    return a->x + a->x_per_column * x + a->x_per_row * y;
}

MT_INLINE int flip_source_y(const flip_args *a, int x, int y)
{
    return a->y + a->y_per_column * x + a->y_per_row * y;
}

MT_INLINE void flip(mt_io io, const flip_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, flip_source_x(a, x, y), flip_source_y(a, x, y)));
}
MT_PASS(flip, flip_args)
