/* Lightness loses a quarter of the share that chroma gains. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pass.h"

typedef struct {
    float per_chroma;
} vibrance_args;

MT_INLINE mt_rgb vibrance(mt_rgb p, const vibrance_args *a)
{
    const float share = a->per_chroma * mt_hypot(p.g, p.b);
    return mt_rgb_times(p, mt_rgb_of(1.0f - 0.25f * share, 1.0f + share, 1.0f + share));
}
MT_FORMULA_PASS(vibrance, vibrance_args)
