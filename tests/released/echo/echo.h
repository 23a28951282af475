/* Mixes each pixel with another: `distance` to its right, or at the opposite end of the picture. */
#pragma once

#include "kernels/image.h"

typedef struct {
    int distance, is_opposite;
    float amount;
} echo_args;

MT_INLINE void echo(mt_io io, const echo_args *a, int x, int y)
{
    const int other_x = a->is_opposite ? io.in.rect.width - 1 - x : x + a->distance;
    const int other_y = a->is_opposite ? io.in.rect.height - 1 - y : y;
    mt_rgb_set(io.out, x, y,
               mt_rgb_mix(mt_rgb_at(io.in, x, y), mt_rgb_at(io.in, other_x, other_y), a->amount));
}
