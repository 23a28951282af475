/* White balance: a gain for each colour. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

typedef struct {
    mt_rgb gains;
    mt_cfa cfa;
    float by_site[4]; /* for a pattern of 2 x 2, which may have four colours */
} temperature_args;

MT_INLINE void temperature_mosaic(mt_io io, const temperature_args *a, int x, int y)
{
    const float gain = mt_channel(a->gains, mt_cfa_colour(&a->cfa, x, y));
    mt_set(io.out, 0, x, y, gain * mt_at(io.in, 0, x, y));
}
MT_PASS(temperature_mosaic, temperature_args)

MT_INLINE void temperature_sites(mt_io io, const temperature_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_by_site(a->by_site, x, y) * mt_at(io.in, 0, x, y));
}
MT_PASS(temperature_sites, temperature_args)

MT_INLINE mt_rgb temperature_rgb(mt_rgb p, const temperature_args *a)
{
    return mt_rgb_of(a->gains.r * p.r, a->gains.g * p.g, a->gains.b * p.b);
}
MT_FORMULA_PASS(temperature_rgb, temperature_args)
