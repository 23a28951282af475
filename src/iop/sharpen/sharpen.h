#pragma once

#include "kernels/filters/wavelets.h"
#include "kernels/pass.h"

typedef struct {
    float amount, threshold;
} sharpen_args;

/* `aux` holds the blur. */
MT_INLINE void sharpen(mt_io io, const sharpen_args *a, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x, y), detail = lightness - mt_at(io.aux, 0, x, y);
    mt_set(io.out, 0, x, y, lightness + a->amount * (detail - mt_within(detail, a->threshold)));
}
MT_PASS(sharpen, sharpen_args)
