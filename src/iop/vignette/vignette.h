/* Darkens or lightens, and desaturates, outside a superellipse. */
#pragma once

#include "kernels/noise.h"
#include "kernels/pass.h"

typedef struct {
    float centre_x, centre_y, per_x, per_y; /* from pixels to the superellipse's units */
    float power, root;
    float inner, per_falloff;
    float darkening, lightening, saturation;
    float least, most;
    float dither;
} vignette_args;

/* Scaled by the larger coordinate, so that a high power neither overflows nor vanishes. An ellipse,
 * which is the usual shape, needs no powers. */
MT_INLINE float vignette_weight(const vignette_args *a, bool is_ellipse, int x, int y)
{
    const float u = mt_abs(((float)x - a->centre_x) * a->per_x);
    const float v = mt_abs(((float)y - a->centre_y) * a->per_y);
    const float larger = mt_max(mt_max(u, v), 1e-9f);
    const float radius =
        is_ellipse ? mt_sqrt(u * u + v * v)
                   : larger * mt_pow(1.0f + mt_pow(mt_min(u, v) / larger, a->power), a->root);
    return mt_clamp((radius - a->inner) * a->per_falloff, 0.0f, 1.0f);
}

MT_INLINE mt_rgb vignette_shade(mt_rgb p, const vignette_args *a, float weight, float noise)
{
    const float gain = 1.0f + weight * a->darkening, lift = weight * a->lightening + noise;
    const mt_rgb lit = mt_rgb_clamp(
        mt_rgb_of(p.r * gain + lift, p.g * gain + lift, p.b * gain + lift), a->least, a->most);
    const mt_rgb shaded = mt_rgb_clamp(
        mt_rgb_mix(lit, mt_grey(mt_mean(lit)), -weight * a->saturation), a->least, a->most);
    return mt_rgb_of(weight > 0.0f ? shaded.r : p.r, weight > 0.0f ? shaded.g : p.g,
                     weight > 0.0f ? shaded.b : p.b);
}

MT_INLINE void vignette(mt_io io, const vignette_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               vignette_shade(mt_rgb_at(io.in, x, y), a, vignette_weight(a, false, x, y), 0.0f));
}
MT_PASS(vignette, vignette_args)

MT_INLINE void vignette_elliptic(mt_io io, const vignette_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               vignette_shade(mt_rgb_at(io.in, x, y), a, vignette_weight(a, true, x, y), 0.0f));
}
MT_PASS(vignette_elliptic, vignette_args)

/* With dither, the fall-off is also a cosine instead of a line. The noise is triangular. */
MT_INLINE void vignette_dithered(mt_io io, const vignette_args *a, int x, int y)
{
    const float linear = vignette_weight(a, false, x, y);
    const float eased = 0.5f - 0.5f * mt_unit_vector(0.5f * linear).x;
    const uint32_t bits = mt_hash(x, y);
    const float noise = a->dither * 0x1p-16f * (float)((int)(bits >> 16) - (int)(bits & 0xffff));
    const bool falls_off = (linear > 0.0f) & (linear < 1.0f);
    mt_rgb_set(io.out, x, y,
               vignette_shade(mt_rgb_at(io.in, x, y), a, falls_off ? eased : linear,
                              falls_off ? noise : 0.0f));
}
MT_PASS(vignette_dithered, vignette_args)
