/* Raanan Fattal's edge-avoiding wavelets (2009), by lifting in place. Along an axis, each odd
 * sample loses the mean of its neighbours, and each even one then gains half the mean of its own.
 * The means prefer the neighbour whose lightness was more alike before this level. */
#pragma once

#include "kernels/pass.h"

/* Sample n of a level lies at the pixel n << level. */
typedef struct {
    int level;
    int columns, rows; /* of its samples; darktable takes the lightness past these for 0 */
    int parity;        /* of the samples that change */
    float gain;
} equalizer_args;

MT_INLINE void equalizer_guide(mt_io io, const equalizer_args *a, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x << a->level, y << a->level);
    mt_set(io.out, 0, x, y, (x < a->columns) & (y < a->rows) ? lightness : 0.0f);
}
MT_PASS(equalizer_guide, equalizer_args)

/* The weights are the inverses of these distances. */
MT_INLINE float equalizer_share_of_after(float before, float own, float after)
{
    const float to_before = mt_abs(before - own) + 1e-5f, to_after = mt_abs(after - own) + 1e-5f;
    return to_before / (to_before + to_after);
}

/* At an end, the one neighbour stands for both. */
typedef struct {
    int own, before, after;
} equalizer_trio;

MT_INLINE equalizer_trio equalizer_trio_of(const equalizer_args *a, int pair, int first, int count)
{
    const int own = 2 * pair + a->parity;
    const equalizer_trio trio = {own, own > first ? own - 1 : own + 1,
                                 own + 1 < first + count ? own + 1 : own - 1};
    return trio;
}

/* `aux` is the guide, whose rectangle has the samples that `out` holds. Every row is lifted, and
 * not only those of this level. */
MT_INLINE void equalizer_lift_across(mt_io io, const equalizer_args *a, int pair, int y)
{
    const equalizer_trio t = equalizer_trio_of(a, pair, io.aux.rect.x, io.aux.rect.width);
    MT_GLOBAL const float *guide = mt_sample(io.aux, 0, 0, y >> a->level);
    const float share = equalizer_share_of_after(guide[t.before], guide[t.own], guide[t.after]);
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        MT_GLOBAL float *row = mt_sample(io.out, c, 0, y);
        row[t.own << a->level] +=
            a->gain * mt_mix(row[t.before << a->level], row[t.after << a->level], share);
    }
}
MT_PASS(equalizer_lift_across, equalizer_args)

MT_INLINE void equalizer_lift_down(mt_io io, const equalizer_args *a, int x, int pair)
{
    const equalizer_trio t = equalizer_trio_of(a, pair, io.aux.rect.y, io.aux.rect.height);
    const int column = x >> a->level;
    const float share = equalizer_share_of_after(mt_sample(io.aux, 0, 0, t.before)[column],
                                                 mt_sample(io.aux, 0, 0, t.own)[column],
                                                 mt_sample(io.aux, 0, 0, t.after)[column]);
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        *mt_sample(io.out, c, x, t.own << a->level) +=
            a->gain * mt_mix(mt_at(io.out, c, x, t.before << a->level),
                             mt_at(io.out, c, x, t.after << a->level), share);
}
MT_PASS(equalizer_lift_down, equalizer_args)

typedef struct {
    int level;
    float luma, chroma;
} equalizer_gains;

/* A sample gets the gain once for each axis along which it is odd. */
MT_INLINE void equalizer_scale(mt_io io, const equalizer_gains *a, int x, int y)
{
    const float luma = (x & 1 ? a->luma : 1.0f) * (y & 1 ? a->luma : 1.0f);
    const float chroma = (x & 1 ? a->chroma : 1.0f) * (y & 1 ? a->chroma : 1.0f);
    const mt_rgb detail = mt_rgb_at(io.out, x << a->level, y << a->level);
    mt_rgb_set(io.out, x << a->level, y << a->level,
               mt_rgb_times(detail, mt_rgb_of(luma, chroma, chroma)));
}
MT_PASS(equalizer_scale, equalizer_gains)
