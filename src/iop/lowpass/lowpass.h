/* Low pass: what happens before and after its blur. */
#pragma once

#include "kernels/pass.h"
#include "kernels/response.h"

/* The planes of its table of curves. */
enum {
    LOWPASS_CONTRAST,
    LOWPASS_BRIGHTNESS,
    LOWPASS_CURVES
};

typedef struct {
    float darkest, lightest, most_colour;
    float saturation;
} lowpass_args;

MT_INLINE mt_rgb lowpass_limit(mt_rgb lab, const lowpass_args *a)
{
    return mt_rgb_of(mt_clamp(lab.r, a->darkest, a->lightest),
                     mt_clamp(lab.g, -a->most_colour, a->most_colour),
                     mt_clamp(lab.b, -a->most_colour, a->most_colour));
}
MT_FORMULA_PASS(lowpass_limit, lowpass_args)

/* The lightness comes from `out`, and the colour from `in`. */
MT_INLINE void lowpass_adjust(mt_io io, const lowpass_args *a, int x, int y)
{
    const float contrasted = mt_response(io.aux, LOWPASS_CONTRAST, 0.01f * mt_at(io.out, 0, x, y));
    const mt_rgb colour = lowpass_limit(mt_scale(mt_rgb_at(io.in, x, y), a->saturation), a);
    mt_rgb_set(io.out, x, y,
               mt_rgb_of(100.0f * mt_response(io.aux, LOWPASS_BRIGHTNESS, contrasted), colour.g,
                         colour.b));
}
MT_PASS(lowpass_adjust, lowpass_args)
