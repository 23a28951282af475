/* The raster mask: how far the reconstructed picture exceeds a level just under the clipping. */
#pragma once

#include "clip.h"

typedef struct {
    mt_cfa cfa;
    mt_rgb level;
} excess_args;

MT_INLINE float excess_over(float value, float level)
{
    return mt_clamp(value / level - 1.0f, 0.0f, 1e4f);
}

MT_INLINE void excess_of_site(mt_io io, const excess_args *a, int x, int y)
{
    const float level = mt_channel(a->level, mt_cfa_colour(&a->cfa, x, y));
    mt_set(io.out, 0, x, y, excess_over(mt_at(io.in, 0, x, y), level));
}
MT_PASS(excess_of_site, excess_args)

MT_INLINE void excess_of_rgb(mt_io io, const excess_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_set(io.out, 0, x, y,
           mt_greatest(mt_rgb_of(excess_over(p.r, a->level.r), excess_over(p.g, a->level.g),
                                 excess_over(p.b, a->level.b))));
}
MT_PASS(excess_of_rgb, excess_args)
