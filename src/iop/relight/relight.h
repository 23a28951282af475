/* The result is clipped to black and white. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float stops;
    float centre, per_width; /* of the bell, in lightness */
} relight_args;

MT_INLINE mt_rgb relight(mt_rgb p, const relight_args *a)
{
    const float bell = mt_exp(-mt_min(mt_square((p.r - a->centre) * a->per_width), 32.0f));
    return mt_rgb_of(mt_clamp(p.r * mt_exp2(a->stops * bell), 0.0f, 100.0f), p.g, p.b);
}
MT_FORMULA_PASS(relight, relight_args)
