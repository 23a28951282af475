/* Michael Orton's effect: a mix with an overexposed, blurred copy. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float saturation, brightness, amount;
} soften_args;

/* Scales the saturation and the lightness of HSL, and clips both. A constant hue keeps each
 * channel's place between the least and the greatest. */
MT_INLINE mt_rgb soften_expose(mt_rgb pixel, const soften_args *a)
{
    const mt_rgb p = mt_rgb_clamp(pixel, -1e6f, 1e6f);
    const float least = mt_least(p), spread = mt_greatest(p) - least, sum = mt_greatest(p) + least;
    const float widest = mt_max(mt_min(sum, 2.0f - sum), 0x1p-16f);
    const float saturation = mt_clamp(a->saturation * spread / widest, 0.0f, 1.0f);
    const float lightness = mt_clamp(0.5f * sum * a->brightness, 0.0f, 1.0f);
    const float half_spread = saturation * mt_min(lightness, 1.0f - lightness);
    const float gain = 2.0f * half_spread / mt_max(spread, 1e-20f);
    return mt_rgb_add(mt_scale(mt_rgb_add(p, mt_grey(-least)), gain),
                      mt_grey(lightness - half_spread));
}
MT_FORMULA_PASS(soften_expose, soften_args)

/* `aux` is the blurred copy. */
MT_INLINE void soften_mix(mt_io io, const soften_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               mt_rgb_mix(mt_rgb_at(io.in, x, y), mt_rgb_at(io.aux, x, y), a->amount));
}
MT_PASS(soften_mix, soften_args)
