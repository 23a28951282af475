/* Each channel moves away from the mean of the two others. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float strength;
    float extremes;   /* the weight of a colour's distance from middle grey; its dullness has 1 */
    float per_weight; /* 1 over the sum of the two */
} velvia_args;

MT_INLINE mt_rgb velvia(mt_rgb p, const velvia_args *a)
{
    const float top = mt_greatest(p), bottom = mt_least(p), sum = top + bottom;
    const float room = mt_min(sum, mt_max(2.0f - sum, 0.0f));
    const float dullness = 1.0f - 1.5f * (top - bottom) / (room + 1e-5f);
    const float need = (dullness + a->extremes * (1.0f + mt_abs(sum - 1.0f))) * a->per_weight;
    const mt_rgb others = mt_scale(mt_rgb_of(p.g + p.b, p.b + p.r, p.r + p.g), 0.5f);
    return mt_rgb_clamp(mt_rgb_mix(p, others, -a->strength * mt_clamp(need, 0.0f, 1.0f)), 0.0f,
                        1.0f);
}
MT_FORMULA_PASS(velvia, velvia_args)
