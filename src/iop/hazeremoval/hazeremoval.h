/* Haze removal by the dark channel prior (He, Sun and Tang, 2009). A pixel is t * scene +
 * (1 - t) * sky, and without haze some channel would be dark somewhere near it. */
#pragma once

#include "kernels/pass.h"

/* Quantiles come from histograms with 1,024 bins to a stop, from 2^-20 to 2^8. */
enum {
    HAZE_BIN_SHIFT = 13,
    HAZE_FIRST_BIN = (127 - 20) << 10,
    HAZE_BINS = 28 << 10,
};

typedef struct {
    mt_rgb gain;
    float offset, slope;
} haze_dark_args;

MT_INLINE void haze_darkest(mt_io io, const haze_dark_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_set(io.out, 0, x, y,
           a->offset +
               a->slope * mt_least(mt_rgb_of(p.r * a->gain.r, p.g * a->gain.g, p.b * a->gain.b)));
}
MT_PASS(haze_darkest, haze_dark_args)

MT_INLINE int haze_bin(float value)
{
    return mt_iclamp((mt_float_bits(mt_max(value, 0.0f)) >> HAZE_BIN_SHIFT) - HAZE_FIRST_BIN, 0,
                     HAZE_BINS - 1);
}

/* `aux` is the dark channel. */
MT_INLINE void haze_vote_darkness(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, (float)haze_bin(mt_at(io.aux, 0, x, y)));
}
MT_PASS(haze_vote_darkness, int)

typedef struct {
    int hazy_bin; /* pixels whose dark channel lies below it abstain */
    int channel;
} haze_vote_args;

MT_INLINE void haze_vote_colour(mt_io io, const haze_vote_args *a, int x, int y)
{
    const int bin = 3 * haze_bin(mt_sum(mt_rgb_at(io.in, x, y))) + a->channel;
    mt_set(io.out, 0, x, y, (float)(haze_bin(mt_at(io.aux, 0, x, y)) >= a->hazy_bin ? bin : -1));
    mt_set(io.out, 1, x, y, mt_at(io.in, a->channel, x, y));
}
MT_PASS(haze_vote_colour, haze_vote_args)

/* The sky is the pixels that reach both levels. */
typedef struct {
    float haze, brightness;
    int channel; /* the one to vote with */
} haze_levels;

#define HAZE_LEFT_OUT (-1e30f)

MT_INLINE void haze_brightness(mt_io io, const haze_levels *a, int x, int y)
{
    mt_set(io.out, 0, x, y,
           mt_at(io.aux, 0, x, y) >= a->haze ? mt_sum(mt_rgb_at(io.in, x, y)) : HAZE_LEFT_OUT);
}
MT_PASS(haze_brightness, haze_levels)

MT_INLINE void haze_vote_sky(mt_io io, const haze_levels *a, int x, int y)
{
    const int is_sky =
        mt_at(io.aux, 0, x, y) >= a->haze && mt_sum(mt_rgb_at(io.in, x, y)) >= a->brightness;
    mt_set(io.out, 0, x, y, (float)(is_sky ? a->channel : -1));
    mt_set(io.out, 1, x, y, mt_at(io.in, a->channel, x, y));
}
MT_PASS(haze_vote_sky, haze_levels)

/* `aux` is t. */
MT_INLINE void haze_remove(mt_io io, const mt_rgb *sky, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               mt_rgb_mix(*sky, mt_rgb_at(io.in, x, y), 1.0f / mt_at(io.aux, 0, x, y)));
}
MT_PASS(haze_remove, mt_rgb)
