/* What the methods of highlight reconstruction share, and the plainest: cutting to white. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

typedef struct {
    mt_cfa cfa;
    mt_rgb clip;    /* the level from which a site counts as clipped */
    mt_rgb balance; /* to D65 */
    mt_rgb chroma;  /* see opposed.h */
    float least;    /* sites that are not clipped are raised to this */
    int width, height;
} highlights_args;

MT_INLINE void highlights_clip(mt_io io, const highlights_args *a, int x, int y)
{
    const float clip = mt_channel(a->clip, mt_cfa_colour(&a->cfa, x, y));
    mt_set(io.out, 0, x, y, mt_min(mt_at(io.in, 0, x, y), clip));
}
MT_PASS(highlights_clip, highlights_args)

MT_INLINE mt_rgb highlights_clip_rgb(mt_rgb p, const highlights_args *a)
{
    return mt_rgb_of(mt_min(p.r, a->clip.r), mt_min(p.g, a->clip.g), mt_min(p.b, a->clip.b));
}
MT_FORMULA_PASS(highlights_clip_rgb, highlights_args)

MT_INLINE void highlights_keep(mt_io io, const highlights_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_max(mt_at(io.in, 0, x, y), a->least));
}

/* The mean of one colour in the 3 x 3 around a site, or 0 if it has none. */
MT_INLINE float highlights_mean(mt_image in, const highlights_args *a, int x, int y, int colour)
{
    float sum = 0.0f, count = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        const float value = mt_max(mt_at(in, 0, x + dx, y + dy), a->least);
        const bool counts = mt_cfa_near(&a->cfa, x, y, dx, dy) == colour;
        sum += counts ? value : 0.0f;
        count += counts ? 1.0f : 0.0f;
    }
    return sum / mt_max(count, 1.0f);
}
