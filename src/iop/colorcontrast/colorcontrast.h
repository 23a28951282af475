/* Straight curves of a* and b*. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pass.h"

typedef struct {
    mt_vec2 gain, offset;
    float most;
} colorcontrast_args;

MT_INLINE mt_rgb colorcontrast(mt_rgb p, const colorcontrast_args *a)
{
    return mt_rgb_of(p.r, mt_clamp(a->gain.x * p.g + a->offset.x, -a->most, a->most),
                     mt_clamp(a->gain.y * p.b + a->offset.y, -a->most, a->most));
}
MT_FORMULA_PASS(colorcontrast, colorcontrast_args)
