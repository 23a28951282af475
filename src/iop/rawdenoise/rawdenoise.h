/* Dave Coffin's wavelet denoising: soft thresholds on the bands of the square roots, in which the
 * noise is even. Each band is the difference of two 1 2 1 blurs. `aux` has what is left of the
 * roots after the thresholds so far. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/filters/wavelets.h"
#include "kernels/pass.h"

typedef struct {
    mt_cfa cfa;
    int colour; /* on X-Trans, the one at hand */
    int spacing;
    mt_rgb thresholds;
} rawdenoise_args;

MT_INLINE void rawdenoise_start(mt_io io, float value, int x, int y)
{
    const float root = mt_sqrt(mt_clamp(value, 0.0f, 1e30f));
    mt_set(io.out, 0, x, y, root);
    mt_set(io.aux, 0, x, y, root);
}

MT_INLINE void rawdenoise_roots(mt_io io, const rawdenoise_args *a MT_UNUSED, int x, int y)
{
    rawdenoise_start(io, mt_at(io.in, 0, x, y), x, y);
}
MT_PASS(rawdenoise_roots, rawdenoise_args)

/* On X-Trans each colour is first spread over a whole plane. Red and blue come from their last
 * site in the 3 x 3. */
MT_INLINE void rawdenoise_sparse_roots(mt_io io, const rawdenoise_args *a, int x, int y)
{
    float value = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        const float site = mt_at(io.in, 0, x + dx, y + dy);
        value = mt_cfa_near(&a->cfa, x, y, dx, dy) == a->colour ? site : value;
    }
    rawdenoise_start(io, value, x, y);
}
MT_PASS(rawdenoise_sparse_roots, rawdenoise_args)

MT_INLINE void rawdenoise_green_roots(mt_io io, const rawdenoise_args *a, int x, int y)
{
    const float above = mt_at(io.in, 0, x, y - 1), left = mt_at(io.in, 0, x - 1, y);
    const float own = mt_at(io.in, 0, x, y);
    const float beside = mt_cfa_near(&a->cfa, x, y, -1, 0) == 1 ? left : above;
    rawdenoise_start(io, mt_cfa_colour(&a->cfa, x, y) == 1 ? own : beside, x, y);
}
MT_PASS(rawdenoise_green_roots, rawdenoise_args)

MT_INLINE void rawdenoise_down(mt_io io, const rawdenoise_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y,
           2.0f * mt_at(io.in, 0, x, y) +
               (mt_at(io.in, 0, x, y - a->spacing) + mt_at(io.in, 0, x, y + a->spacing)));
}
MT_PASS(rawdenoise_down, rawdenoise_args)

/* `out` goes from one blur to the next. */
MT_INLINE void rawdenoise_across(mt_io io, const rawdenoise_args *a, int x, int y)
{
    MT_GLOBAL const float *sums = mt_sample(io.in, 0, x, y);
    const float blurred = 0.0625f * (2.0f * sums[0] + (sums[-a->spacing] + sums[a->spacing]));
    const float threshold = mt_channel(a->thresholds, mt_cfa_colour(&a->cfa, x, y));
    const float noise = mt_within(mt_at(io.out, 0, x, y) - blurred, threshold);
    mt_set(io.aux, 0, x, y, mt_at(io.aux, 0, x, y) - noise);
    mt_set(io.out, 0, x, y, blurred);
}
MT_PASS(rawdenoise_across, rawdenoise_args)

MT_INLINE void rawdenoise_square(mt_io io, const rawdenoise_args *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_square(mt_at(io.aux, 0, x, y)));
}
MT_PASS(rawdenoise_square, rawdenoise_args)

MT_INLINE void rawdenoise_square_colour(mt_io io, const rawdenoise_args *a, int x, int y)
{
    const float value = mt_square(mt_at(io.aux, 0, x, y)), other = mt_at(io.out, 0, x, y);
    mt_set(io.out, 0, x, y, mt_cfa_colour(&a->cfa, x, y) == a->colour ? value : other);
}
MT_PASS(rawdenoise_square_colour, rawdenoise_args)
