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

MT_INLINE float equalizer_guide(mt_image picture, const equalizer_args *a, int x, int y)
{
    const mt_index column = (mt_index)x * (1 << a->level);
    const float lightness = mt_sample(picture, 0, 0, y * (1 << a->level))[column];
    return (float)((x < a->columns) & (y < a->rows)) * lightness;
}

/* The weights are the inverses of the distances. At an end, the one neighbour stands for both. */
MT_INLINE float equalizer_share_of_next(float before, float own, float next, int index, int count)
{
    const float to_before = mt_abs(before - own) + 1e-5f, to_next = mt_abs(next - own) + 1e-5f;
    return mt_clamp(to_before / (to_before + to_next), (float)(index == 0),
                    (float)(index + 1 < count));
}

/* For each sample, the shares of the next one across and of the next one down. */
MT_INLINE void equalizer_weigh(mt_io io, const equalizer_args *a, int x, int y)
{
    const mt_rect all = io.out.rect;
    const float own = equalizer_guide(io.in, a, x, y);
    mt_set(io.out, 0, x, y,
           equalizer_share_of_next(equalizer_guide(io.in, a, x - 1, y), own,
                                   equalizer_guide(io.in, a, x + 1, y), x - all.x, all.width));
    mt_set(io.out, 1, x, y,
           equalizer_share_of_next(equalizer_guide(io.in, a, x, y - 1), own,
                                   equalizer_guide(io.in, a, x, y + 1), y - all.y, all.height));
}
MT_PASS(equalizer_weigh, equalizer_args)

/* `aux` has the shares. Every row is lifted, and not only those of this level. */
MT_INLINE void equalizer_lift_across(mt_io io, const equalizer_args *a, int pair, int y)
{
    const mt_index own = 2 * (mt_index)pair + a->parity, step = 1 << a->level;
    const float share = mt_sample(io.aux, 0, 0, y >> a->level)[own];
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        MT_GLOBAL float *sample = mt_sample(io.out, c, 0, y) + own * step;
        *sample += a->gain * mt_mix(sample[-step], sample[step], share);
    }
}
MT_PASS(equalizer_lift_across, equalizer_args)

MT_INLINE void equalizer_lift_down(mt_io io, const equalizer_args *a, int x, int pair)
{
    const int own = 2 * pair + a->parity, step = 1 << a->level, y = own * step;
    const float share = mt_sample(io.aux, 1, 0, own)[x >> a->level];
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        *mt_sample(io.out, c, x, y) +=
            a->gain * mt_mix(mt_at(io.out, c, x, y - step), mt_at(io.out, c, x, y + step), share);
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
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        mt_sample(io.out, c, 0, y << a->level)[(mt_index)x * (1 << a->level)] *= c ? chroma : luma;
}
MT_PASS(equalizer_scale, equalizer_gains)
