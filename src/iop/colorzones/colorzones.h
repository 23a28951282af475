/* `aux` has the curves of lightness, chroma and hue, which change nothing at a half. */
#pragma once

#include "kernels/angle.h"
#include "kernels/pass.h"
#include "kernels/response.h"

typedef struct {
    mt_rgb selector; /* weights of lightness, chroma and hue; their sum is the curves' input */
    float sparing;   /* 1 to spare the lightness and hue of greys, whose hue is noise */
} colorzones_args;

MT_INLINE void colorzones(mt_io io, const colorzones_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float chroma = mt_hypot(p.g, p.b);
    const float zone = mt_dot(a->selector, mt_rgb_of(p.r, chroma, mt_angle(p.g, p.b)));
    const float share = 1.0f - a->sparing * mt_square(1.0f - chroma * (1.0f / 128));
    const float stops = 4.0f * share * (mt_even_lookup(io.aux, 0, zone) - 0.5f);
    const float gain = 2.0f * mt_even_lookup(io.aux, 1, zone);
    const mt_vec2 turn = mt_unit_vector(share * (mt_even_lookup(io.aux, 2, zone) - 0.5f));
    const mt_vec2 ab = mt_turned(mt_vec2_of(gain * p.g, gain * p.b), turn);
    mt_rgb_set(io.out, x, y, mt_rgb_of(p.r * mt_exp2(stops), ab.x, ab.y));
}
MT_PASS(colorzones, colorzones_args)
