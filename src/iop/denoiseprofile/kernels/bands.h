/* Edge-avoiding wavelets (Hanika, Dammertz and Lensch, 2011), from whose bands the noise is taken
 * by soft thresholding. */
#pragma once

#include "kernels/filters/wavelets.h"
#include "kernels/pass.h"

enum {
    DENOISE_FOLD = 32, /* rows of energy that are added up before they leave the device */
};

typedef struct {
    mt_taps taps;
    int row_step;    /* row y of the output belongs to row y * row_step of the input */
    float sharpness; /* 0.02 over the variance that noise has at this scale */
    mt_rgb threshold;
} denoise_band_args;

MT_INLINE mt_rgb denoise_minus(mt_rgb p, mt_rgb q)
{
    return mt_rgb_of(p.r - q.r, p.g - q.g, p.b - q.b);
}

MT_INLINE mt_rgb denoise_add(mt_rgb sum, mt_rgb p, float weight)
{
    return mt_rgb_of(sum.r + weight * p.r, sum.g + weight * p.g, sum.b + weight * p.b);
}

MT_INLINE mt_rgb denoise_noise_in(mt_rgb band, mt_rgb threshold)
{
    return mt_rgb_of(mt_within(band.r, threshold.r), mt_within(band.g, threshold.g),
                     mt_within(band.b, threshold.b));
}

/* tap * mt_rough_decay2(max(distance * sharpness - 9, 0)) in fewer operations, as this is where the
 * time goes. The bits of positive floats rise with them, so they are clamped as integers. Most taps
 * are powers of two, and so just another exponent to start from. */
MT_INLINE float denoise_weight(float distance, const denoise_band_args *a, float tap)
{
    const uint32_t bits = (uint32_t)mt_float_bits(distance * (a->sharpness * 0x1p23f));
    const uint32_t most = (uint32_t)mt_float_bits(69 * 0x1p23f);
    const int fall = mt_imax((int)mt_bits_float((int)(bits < most ? bits : most)), 9 << 23);
    const int exponent = mt_float_bits(tap) & 0x7f800000;
    return mt_bits_float(exponent + (9 << 23) - fall) * (tap / mt_bits_float(exponent));
}

/* A pixel less its edge-avoiding blur. */
MT_INLINE mt_rgb denoise_band_at(mt_image in, const denoise_band_args *a, int x, int y)
{
    const mt_rgb centre = mt_rgb_at(in, x, mt_tap_row(&a->taps, y, 0));
    mt_rgb sum = mt_grey(0.0f);
    float total = mt_square(mt_spline_tap(0));
    MT_UNROLL
    for (int tap = 0; tap < 25; tap++) {
        const int i = tap % 5 - 2, j = tap / 5 - 2;
        if (i == 0 && j == 0)
            continue;
        const mt_rgb step = denoise_minus(
            centre, mt_rgb_at(in, x + i * a->taps.spacing_x, mt_tap_row(&a->taps, y, j)));
        const float weight =
            denoise_weight(mt_dot(step, step), a, mt_spline_tap(i) * mt_spline_tap(j));
        sum = denoise_add(sum, step, weight);
        total += weight;
    }
    return mt_scale(sum, 1.0f / total);
}

/* Writes the blur, and takes the band's noise from `aux`. */
MT_INLINE void denoise_shrink(mt_io io, const denoise_band_args *a, int x, int y)
{
    const mt_rgb band = denoise_band_at(io.in, a, x, y);
    mt_rgb_set(io.out, x, y, denoise_minus(mt_rgb_at(io.in, x, mt_tap_row(&a->taps, y, 0)), band));
    mt_rgb_set(io.aux, x, y,
               denoise_minus(mt_rgb_at(io.aux, x, y), denoise_noise_in(band, a->threshold)));
}
MT_PASS(denoise_shrink, denoise_band_args)

/* Writes the blur, and the band to `aux`. */
MT_INLINE void denoise_split(mt_io io, const denoise_band_args *a, int x, int y)
{
    const mt_rgb band = denoise_band_at(io.in, a, x, y * a->row_step);
    mt_rgb_set(io.out, x, y, denoise_minus(mt_rgb_at(io.in, x, y * a->row_step), band));
    mt_rgb_set(io.aux, x, y, band);
}
MT_SHARED_PASS(denoise_split, denoise_band_args)

/* ---- Measuring the bands ---- */

MT_INLINE void denoise_even_columns(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        mt_set(io.out, c, x, y, mt_sample(io.in, c, 0, y)[2 * (mt_index)x]);
}
MT_PASS(denoise_even_columns, int)

MT_INLINE void denoise_copy(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_rgb_at(io.in, x, y));
}
MT_SHARED_PASS(denoise_copy, int)

typedef struct {
    float bin, scale;
} denoise_vote_args;

MT_INLINE void denoise_vote(mt_io io, const denoise_vote_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, a->bin);
    mt_set(io.out, 1, x, y, a->scale * mt_square(mt_at(io.in, 0, x, y)));
}
MT_PASS(denoise_vote, denoise_vote_args)

/* Rows past the end of in.rect are left out. */
MT_INLINE void denoise_energy(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const int last = io.in.rect.y + io.in.rect.height - 1;
    mt_rgb sum = mt_grey(0.0f);
    MT_UNROLL
    for (int i = 0; i < DENOISE_FOLD; i++) {
        const int row = io.in.rect.y + y * DENOISE_FOLD + i;
        const mt_rgb p = mt_rgb_at(io.in, x, mt_imin(row, last));
        sum = denoise_add(sum, mt_rgb_of(p.r * p.r, p.g * p.g, p.b * p.b), (float)(row <= last));
    }
    mt_rgb_set(io.out, x, y, sum);
}
MT_SHARED_PASS(denoise_energy, int)
