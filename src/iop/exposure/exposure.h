/* Exposure and black level. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float black, gain;
} exposure_args;

MT_INLINE mt_rgb exposure(mt_rgb p, const exposure_args *a)
{
    return mt_scale(mt_rgb_of(p.r - a->black, p.g - a->black, p.b - a->black), a->gain);
}
MT_FORMULA_PASS(exposure, exposure_args)
