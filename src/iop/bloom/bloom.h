/* Bloom: the lightness above a threshold is blurred, and laid over the picture as a screen. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float gain, threshold;
} bloom_args;

/* The bound keeps an infinity from spreading. */
MT_INLINE void bloom_select(mt_io io, const bloom_args *a, int x, int y)
{
    const float light = a->gain * mt_at(io.in, 0, x, y);
    mt_set(io.out, 0, x, y, light > a->threshold ? mt_min(light, 1e4f) : 0.0f);
}
MT_PASS(bloom_select, bloom_args)

/* `aux` is the glow. */
MT_INLINE void bloom_screen(mt_io io, const bloom_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb lab = mt_rgb_at(io.in, x, y);
    mt_rgb_set(io.out, x, y,
               mt_rgb_of(mt_mix(lab.r, 100.0f, 0.01f * mt_at(io.aux, 0, x, y)), lab.g, lab.b));
}
MT_PASS(bloom_screen, bloom_args)
