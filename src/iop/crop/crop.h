/* A shift of the origin. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    int left, top;
} crop_args;

MT_INLINE void crop(mt_io io, const crop_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, x + a->left, y + a->top));
}
MT_PASS(crop, crop_args)
