/* darktable's retired "old local contrast": Zuiderveld's CLAHE with a histogram of its own for each
 * pixel, of the square around it. The histogram slides along a row, and all of it is whole numbers.
 */
#pragma once

#include "kernels/hsl.h"
#include "kernels/pass.h"

enum {
    SLIDING_TOP_BIN = 256,
    SLIDING_BINS,
    SLIDING_RUN = 256,         /* the pixels for which one histogram slides */
    SLIDING_MOST_ROUNDS = 999, /* of clipping; it settles far sooner */
};

typedef struct {
    int radius;
    float slope;
} sliding_args;

/* Each pixel's bin of lightness, transposed, so that a column of the square lies in a row. */
MT_INLINE void sliding_bin(mt_io io, const sliding_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_clamp(mt_rgb_at(io.in, x, y), 0.0f, 1.0f);
    const float bin = 0.5f * SLIDING_TOP_BIN * (mt_greatest(p) + mt_least(p)) + 0.5f;
    mt_set(io.out, 0, y, x, mt_bits_float((int)bin));
}
MT_PASS(sliding_bin, sliding_args)

MT_INLINE void sliding_count(mt_image bins, int x, int top, int bottom, int change, int *counts)
{
    for (int y = top; y < bottom; y++)
        counts[mt_float_bits(mt_at(bins, 0, y, x))] += change;
}

/* Cuts the counts at `limit`, and deals the excess out evenly. Returns that excess. */
MT_INLINE int sliding_clip(int *counts, int limit)
{
    int excess = 0;
    for (int bin = 0; bin < SLIDING_BINS; bin++)
        excess += mt_imax(counts[bin] - limit, 0);
    /* What does not divide goes to every n-th bin. With the reciprocal of n in 16 bits, those are
     * the bins whose product with it has the least fraction. */
    const int each = excess / SLIDING_BINS, rest = excess % SLIDING_BINS;
    const int reciprocal = rest ? 65535 / (SLIDING_TOP_BIN / rest) + 1 : 0;
    for (int bin = 0; bin < SLIDING_BINS; bin++)
        counts[bin] =
            mt_imin(counts[bin], limit) + each + ((bin * reciprocal & 65535) < reciprocal);
    return excess;
}

/* The share of the clipped histogram up to a bin. The lowest bin that is in use does not count. */
MT_INLINE float sliding_rank(const int *histogram, int limit, int own)
{
    int counts[SLIDING_BINS];
    for (int bin = 0; bin < SLIDING_BINS; bin++)
        counts[bin] = histogram[bin];
    for (int round = 0, last = 0; round < SLIDING_MOST_ROUNDS; round++) {
        const int excess = sliding_clip(counts, limit);
        if (excess == last)
            break;
        last = excess;
    }
    int lowest = 0, below = 0, all = 0;
    while (lowest < SLIDING_TOP_BIN && !counts[lowest])
        lowest++;
    for (int bin = 0; bin < SLIDING_BINS; bin++) {
        below += bin <= own ? counts[bin] : 0;
        all += counts[bin];
    }
    return (float)(below - counts[lowest]) / (float)mt_imax(all - counts[lowest], 1);
}

/* For one run of a row. `aux` has the bins as far as the picture goes, and `out` gets the ranks. */
MT_INLINE void sliding_equalise(mt_io io, const sliding_args *a, int run, int y)
{
    const mt_rect known = io.aux.rect;
    const int start = io.out.rect.x + run * SLIDING_RUN;
    const int end = mt_imin(start + SLIDING_RUN, io.out.rect.x + io.out.rect.width);
    const int top = mt_imax(y - a->radius, known.x);
    const int bottom = mt_imin(y + a->radius + 1, known.x + known.width);
    int histogram[SLIDING_BINS];
    for (int bin = 0; bin < SLIDING_BINS; bin++)
        histogram[bin] = 0;
    int left = mt_imax(start - a->radius, known.y), right = left;
    for (int x = start; x < end; x++) {
        for (; left < x - a->radius; left++)
            sliding_count(io.aux, left, top, bottom, -1, histogram);
        for (; right < mt_imin(x + a->radius + 1, known.y + known.height); right++)
            sliding_count(io.aux, right, top, bottom, 1, histogram);
        const float pixels = (float)((right - left) * (bottom - top));
        const int limit = (int)(a->slope * pixels / SLIDING_TOP_BIN + 0.5f);
        mt_set(io.out, 0, x, y,
               sliding_rank(histogram, limit, mt_float_bits(mt_at(io.aux, 0, y, x))));
    }
}
MT_PASS(sliding_equalise, sliding_args)

/* The rank in `aux` becomes the lightness of HSL. */
MT_INLINE void sliding_recolour(mt_io io, const sliding_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float sum = mt_greatest(p) + mt_least(p);
    const float widest = mt_max(mt_min(sum, 2.0f - sum), 0x1p-16f);
    mt_rgb_set(io.out, x, y, mt_hsl_to_rgb(mt_hexagon_place(p, widest, mt_at(io.aux, 0, x, y))));
}
MT_PASS(sliding_recolour, sliding_args)
