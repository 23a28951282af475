/* Reconstruction in LCh, after Cyril Guyot's blending in dcraw: a clipped place keeps its
 * lightness and hue, and takes the chroma that it has once it is cut to white. */
#pragma once

#include "kernels/pass.h"

#include "clip.h"

MT_INLINE float lch_chroma_squared(mt_rgb p)
{
    return 3.0f * mt_square(p.r - p.g) + mt_square(2.0f * p.b - p.g - p.r);
}

/* `brightest` and `plain` are two estimates of the colour around a site. */
MT_INLINE float lch_blend(mt_rgb brightest, mt_rgb plain, const highlights_args *a, int colour)
{
    const float ratio =
        mt_sqrt(lch_chroma_squared(highlights_clip_rgb(plain, a)) / lch_chroma_squared(brightest));
    const bool has_hue = (brightest.r != brightest.g) & (brightest.g != brightest.b);
    return mt_mix(mt_mean(brightest), mt_channel(brightest, colour), has_hue ? ratio : 1.0f);
}

/* `sign` times the greatest of `sign` times one colour's sites, in a square from (x, y) + first. */
MT_INLINE float lch_extreme(mt_image in, const highlights_args *a, int x, int y, int first,
                            int colour, float sign)
{
    const float none = -0x1.fffffep127f;
    const int side = 2 - first;
    float greatest = none;
    MT_UNROLL
    for (int i = 0; i < side * side; i++) {
        const int dx = first + i % side, dy = first + i / side;
        const float value = sign * mt_at(in, 0, x + dx, y + dy);
        greatest = mt_max(mt_cfa_near(&a->cfa, x, y, dx, dy) == colour ? value : none, greatest);
    }
    return sign * greatest;
}

MT_INLINE mt_rgb lch_brightest(mt_image in, const highlights_args *a, int x, int y, int first)
{
    return mt_rgb_of(lch_extreme(in, a, x, y, first, 0, 1.0f),
                     lch_extreme(in, a, x, y, first, 1, 1.0f),
                     lch_extreme(in, a, x, y, first, 2, 1.0f));
}

/* Works on the 2 x 2 that starts at the site. */
MT_INLINE void lch_bayer(mt_io io, const highlights_args *a, int x, int y)
{
    const mt_rgb brightest = lch_brightest(io.in, a, x, y, 0);
    const mt_rgb plain =
        mt_rgb_of(brightest.r, lch_extreme(io.in, a, x, y, 0, 1, -1.0f), brightest.b);
    const float blend = lch_blend(brightest, plain, a, mt_cfa_colour(&a->cfa, x, y));
    const float value = mt_max(mt_at(io.in, 0, x, y), a->least);
    mt_set(io.out, 0, x, y, mt_greatest(brightest) > a->clip.g ? blend : value);
}
MT_PASS(lch_bayer, highlights_args)

/* Whether every 3 x 3 that holds the site also holds a clipped one. */
MT_INLINE bool lch_is_enclosed(mt_image in, const highlights_args *a, int x, int y)
{
    int clipped = 0; /* the 5 x 5 around it, row by row */
    MT_UNROLL
    for (int i = 0; i < 25; i++)
        clipped |= mt_at(in, 0, x + i % 5 - 2, y + i / 5 - 2) > a->clip.g ? 1 << i : 0;
    const int across = clipped | clipped >> 1 | clipped >> 2;
    const int squares = across | across >> 5 | across >> 10;
    const int all_nine = 7 | 7 << 5 | 7 << 10;
    return (squares & all_nine) == all_nine;
}

MT_INLINE void lch_xtrans(mt_io io, const highlights_args *a, int x, int y)
{
    const mt_rgb plain =
        mt_rgb_of(highlights_mean(io.in, a, x, y, 0), highlights_mean(io.in, a, x, y, 1),
                  highlights_mean(io.in, a, x, y, 2));
    const float blend =
        lch_blend(lch_brightest(io.in, a, x, y, -1), plain, a, mt_cfa_colour(&a->cfa, x, y));
    const float value = mt_max(mt_at(io.in, 0, x, y), a->least);
    mt_set(io.out, 0, x, y, lch_is_enclosed(io.in, a, x, y) ? blend : value);
}
MT_PASS(lch_xtrans, highlights_args)
