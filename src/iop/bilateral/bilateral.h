/* The bilateral filter of Tomasi and Manduchi (1998) on colour, summed directly for a small radius.
 */
#pragma once

#include "kernels/pass.h"

/* Both give exponents of 2, from squared differences. */
typedef struct {
    int radius;
    float per_distance;
    mt_rgb per_colour;
} surface_args;

/* The bound keeps denormals, which are slow, out of the sums. */
MT_INLINE float surface_weight(const surface_args *a, mt_rgb own, mt_rgb other, int dx, int dy)
{
    const mt_rgb difference = mt_rgb_of(other.r - own.r, other.g - own.g, other.b - own.b);
    const float exponent = mt_dot(mt_rgb_times(difference, difference), a->per_colour) +
                           (float)(dx * dx + dy * dy) * a->per_distance;
    return mt_exp2(mt_max(exponent, -60.0f));
}

MT_INLINE void surface_average(mt_io io, const surface_args *a, int x, int y)
{
    mt_rgb sum = mt_grey(0.0f);
    float total = 0.0f;
    for (int dy = -a->radius; dy <= a->radius; dy++)
        for (int dx = -a->radius; dx <= a->radius; dx++) {
            const mt_rgb other = mt_rgb_at(io.in, x + dx, y + dy);
            const float weight = surface_weight(a, mt_rgb_at(io.in, x, y), other, dx, dy);
            sum = mt_rgb_add(sum, mt_scale(other, weight));
            total += weight;
        }
    mt_rgb_set(io.out, x, y, mt_scale(sum, 1.0f / total));
}
MT_PASS(surface_average, surface_args)
