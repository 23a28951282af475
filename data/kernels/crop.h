/* A shift of the origin. */
#pragma once

#include "image.h"

typedef struct {
    int left, top;
} crop_args;

MT_INLINE void crop(mt_io io, const crop_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_rgb_at(io.in, x + a->left, y + a->top));
}
