/* A tint of a* and b* that is linear in lightness. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pass.h"

typedef struct {
    mt_vec2 black, slope;
    float saturation;
} colorcorrection_args;

MT_INLINE mt_rgb colorcorrection(mt_rgb p, const colorcorrection_args *a)
{
    return mt_rgb_of(p.r, a->saturation * (p.g + (a->black.x + p.r * a->slope.x)),
                     a->saturation * (p.b + (a->black.y + p.r * a->slope.y)));
}
MT_FORMULA_PASS(colorcorrection, colorcorrection_args)
