#pragma once

#include "kernels/norm.h"
#include "kernels/pass.h"

typedef struct {
    mt_rgb black, gain, power;
    mt_norm norm;
} rgblevels_args;

MT_INLINE mt_rgb rgblevels_each(mt_rgb p, const rgblevels_args *a)
{
    return mt_rgb_of(mt_pow((p.r - a->black.r) * a->gain.r, a->power.r),
                     mt_pow((p.g - a->black.g) * a->gain.g, a->power.g),
                     mt_pow((p.b - a->black.b) * a->gain.b, a->power.b));
}
MT_FORMULA_PASS(rgblevels_each, rgblevels_args)

MT_INLINE mt_rgb rgblevels_by_norm(mt_rgb p, const rgblevels_args *a)
{
    const float level = mt_norm_of(&a->norm, p);
    return mt_scale(p, mt_pow((level - a->black.r) * a->gain.r, a->power.r) /
                           mt_max(level, MT_SMALLEST));
}
MT_FORMULA_PASS(rgblevels_by_norm, rgblevels_args)
