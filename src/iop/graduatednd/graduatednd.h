/* A filter whose density rises linearly across a band. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float at_origin, per_x, per_y; /* the place in the band, from 0 to 1 */
    float density;                 /* in EV; not negative */
    mt_rgb clear;                  /* the share of each channel that it leaves alone */
} graduatednd_args;

MT_INLINE mt_rgb graduatednd_factors(const graduatednd_args *a, int x, int y)
{
    const float place = a->at_origin + a->per_x * (float)x + a->per_y * (float)y;
    const float power = mt_exp2(a->density * mt_clamp(place, 0.0f, 1.0f));
    return mt_rgb_of(mt_mix(power, 1.0f, a->clear.r), mt_mix(power, 1.0f, a->clear.g),
                     mt_mix(power, 1.0f, a->clear.b));
}

MT_INLINE void graduatednd_darken(mt_io io, const graduatednd_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y), by = graduatednd_factors(a, x, y);
    mt_rgb_set(io.out, x, y, mt_rgb_max(mt_rgb_of(p.r / by.r, p.g / by.g, p.b / by.b), 0.0f));
}
MT_PASS(graduatednd_darken, graduatednd_args)

MT_INLINE void graduatednd_brighten(mt_io io, const graduatednd_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y), by = graduatednd_factors(a, x, y);
    mt_rgb_set(io.out, x, y, mt_rgb_max(mt_rgb_of(p.r * by.r, p.g * by.g, p.b * by.b), 0.0f));
}
MT_PASS(graduatednd_brighten, graduatednd_args)
