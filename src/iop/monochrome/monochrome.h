/* Black and white through a coloured filter, which is a bell in the plane of a* and b*. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float a, b, spread; /* the filter's colour, and twice its variance */
    float highlights;
} monochrome_args;

/* In percent, into the one plane of `out`. */
MT_INLINE void monochrome_transmission(mt_io io, const monochrome_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float distance = (mt_square(p.g - a->a) + mt_square(p.b - a->b)) / a->spread;
    mt_set(io.out, 0, x, y, 100.0f * mt_rough_exp(-mt_clamp(distance, 0.0f, 1.0f)));
}
MT_PASS(monochrome_transmission, monochrome_args)

/* 1 at a lightness of 60, and 0 at black and white. */
MT_INLINE float monochrome_midtones(float lightness)
{
    const float level = mt_clamp(0.01f * lightness, 0.0f, 1.0f), fall = 2.5f * (1.0f - level);
    const float rising = 1.0f - mt_square(level * (1.0f / 0.6f) - 1.0f);
    return level < 0.6f ? rising : fall * fall * (3.0f - 2.0f * fall);
}

/* `aux` is the transmission, smoothed. */
MT_INLINE void monochrome_filter(mt_io io, const monochrome_args *a, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x, y);
    const float effect = mt_mix(1.0f, monochrome_midtones(lightness), a->highlights);
    const float gain = mt_mix(1.0f, 0.01f * mt_at(io.aux, 0, x, y), effect);
    mt_rgb_set(io.out, x, y, mt_rgb_of(gain * lightness, 0.0f, 0.0f));
}
MT_PASS(monochrome_filter, monochrome_args)
