/* Edge-avoiding wavelets (Hanika, Dammertz and Lensch, 2011), with one weight for lightness and one
 * for colour. */
#pragma once

#include "kernels/filters/rough_exp.h"
#include "kernels/filters/wavelets.h"
#include "kernels/pass.h"

typedef struct {
    float gain, threshold;
} atrous_response;

typedef struct {
    mt_taps taps;
    float sharpness;
    atrous_response luma, chroma;
} atrous_args;

MT_INLINE float atrous_change(float band, atrous_response response)
{
    return response.gain * (band - mt_within(band, response.threshold)) - band;
}

/* Writes the blur, and adds to `aux` what the band gains. */
MT_INLINE void atrous_scale(mt_io io, const atrous_args *a, int x, int y)
{
    const mt_rgb centre = mt_rgb_at(io.in, x, mt_tap_row(&a->taps, y, 0));
    mt_rgb sum = mt_grey(0.0f);
    float luma_total = mt_square(mt_spline_tap(0)), chroma_total = luma_total;
    MT_UNROLL
    for (int tap = 0; tap < 25; tap++) {
        const int i = tap % 5 - 2, j = tap / 5 - 2;
        if (i == 0 && j == 0)
            continue;
        const mt_rgb p = mt_rgb_at(io.in, x + i * a->taps.spacing_x, mt_tap_row(&a->taps, y, j));
        const mt_rgb step = mt_rgb_of(centre.r - p.r, centre.g - p.g, centre.b - p.b);
        const float share = mt_spline_tap(i) * mt_spline_tap(j);
        const float luma = mt_rough_decay_from(share, step.r * step.r, a->sharpness);
        const float chroma =
            mt_rough_decay_from(share, step.g * step.g + step.b * step.b, a->sharpness);
        sum = mt_rgb_of(sum.r + luma * step.r, sum.g + chroma * step.g, sum.b + chroma * step.b);
        luma_total += luma;
        chroma_total += chroma;
    }
    const mt_rgb band = mt_rgb_of(sum.r / luma_total, sum.g / chroma_total, sum.b / chroma_total);
    const mt_rgb result = mt_rgb_at(io.aux, x, y);
    mt_rgb_set(io.out, x, y, mt_rgb_of(centre.r - band.r, centre.g - band.g, centre.b - band.b));
    mt_rgb_set(io.aux, x, y,
               mt_rgb_of(result.r + atrous_change(band.r, a->luma),
                         result.g + atrous_change(band.g, a->chroma),
                         result.b + atrous_change(band.b, a->chroma)));
}
MT_PASS(atrous_scale, atrous_args)
