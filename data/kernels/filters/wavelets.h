/* The "a trous" wavelet transform (Holschneider et al., 1989) with the cubic B-spline. Scale s
 * blurs with taps 2^s pixels apart, and its band is what that blur takes away. */
#pragma once

#include "../plane_pass.h"

/* 1 4 6 4 1, over 16, for taps from -2 to 2. */
MT_INLINE float mt_spline_tap(int i)
{
    return i == 0 ? 0.375f : i == 1 || i == -1 ? 0.25f : 0.0625f;
}

MT_INLINE float mt_spline_of(float a, float b, float c, float d, float e)
{
    return 0.375f * c + (0.25f * (b + d) + 0.0625f * (a + e));
}

MT_INLINE float mt_spline_sum(MT_GLOBAL const float *at, mt_index step)
{
    return mt_spline_of(at[-2 * step], at[-step], at[0], at[step], at[2 * step]);
}

/* Where a scale's taps lie. Rows past `first` and `last` repeat those. An image that holds only
 * the latest `ring` rows has row y at first + (y - first) % ring. */
typedef struct {
    int spacing_x, spacing_y;
    int first, last, ring;
} mt_taps;

MT_INLINE int mt_tap_row(const mt_taps *taps, int y, int tap)
{
    const int row = mt_iclamp(y + tap * taps->spacing_y, taps->first, taps->last);
    return taps->first + (row - taps->first) % taps->ring;
}

typedef struct {
    mt_taps taps;
    float least; /* each pass is clamped to this */
} wavelet_args;

MT_INLINE void wavelet_down(mt_io io, const wavelet_args *a, int x, int y)
{
    float t[5];
    MT_UNROLL
    for (int i = 0; i < 5; i++)
        t[i] = mt_at(io.in, 0, x, mt_tap_row(&a->taps, y, i - 2));
    mt_set(io.out, 0, x, y, mt_max(mt_spline_of(t[0], t[1], t[2], t[3], t[4]), a->least));
}
MT_SHARED_PASS(wavelet_down, wavelet_args)

MT_INLINE void wavelet_across(mt_io io, const wavelet_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y,
           mt_max(mt_spline_sum(mt_sample(io.in, 0, x, y), a->taps.spacing_x), a->least));
}
MT_SHARED_PASS(wavelet_across, wavelet_args)

/* Also leaves the band in `aux`, which held the input. */
MT_INLINE void wavelet_across_and_split(mt_io io, const wavelet_args *a, int x, int y)
{
    wavelet_across(io, a, x, y);
    mt_set(io.aux, 0, x, y, mt_at(io.aux, 0, x, y) - mt_at(io.out, 0, x, y));
}
MT_SHARED_PASS(wavelet_across_and_split, wavelet_args)

/* From the input in `out` and its blur to the band. */
MT_INLINE void wavelet_subtract(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) - mt_at(io.in, 0, x, y));
}
MT_PLANE_PASS(wavelet_subtract, int)

/* The part of a band that soft thresholding removes. */
MT_INLINE float mt_within(float band, float threshold)
{
    return mt_clamp(band, -threshold, threshold);
}
