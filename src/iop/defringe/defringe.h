/* Removes fringes, after Emil Martinec's method in RawTherapee. A pixel's *score* is the squared
 * distance of its colour from a filtered one. Where that is high, the pixel takes the mean of
 * nearby colours, each weighted by the inverse of its score. */
#pragma once

#include "kernels/pass.h"

enum {
    DEFRINGE_MOST_SAMPLES = 89
};

#define DEFRINGE_TALLY_UNIT 1024.0f /* brings any score within a tally's bounds */

/* The planes of `aux`. */
enum {
    DEFRINGE_SCORE,
    DEFRINGE_USUAL,  /* the score that is usual near the pixel */
    DEFRINGE_EXCESS, /* above 0 for a fringe */
    DEFRINGE_PLANES
};

typedef struct {
    float threshold;
    float per_usual; /* the threshold against the usual score, where that varies */
    int count;
    int x[DEFRINGE_MOST_SAMPLES], y[DEFRINGE_MOST_SAMPLES];
} defringe_args;

/* `aux` has the filtered a* and b*. */
MT_INLINE void defringe_score(mt_io io, const float *gain, int x, int y)
{
    const float score = mt_square(mt_at(io.in, 1, x, y) - mt_at(io.aux, 0, x, y)) +
                        mt_square(mt_at(io.in, 2, x, y) - mt_at(io.aux, 1, x, y));
    mt_set(io.out, 0, x, y, *gain * mt_clamp(score, 0.0f, 256.0f * DEFRINGE_TALLY_UNIT));
}
MT_PASS(defringe_score, float)

/* A fringe includes the pixels next to it. */
MT_INLINE void defringe_judge(mt_io io, const defringe_args *a, int x, int y)
{
    float highest = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++)
        highest = mt_max(mt_at(io.aux, DEFRINGE_SCORE, x + i % 3 - 1, y + i / 3 - 1), highest);
    const float usual = mt_max(mt_at(io.aux, DEFRINGE_USUAL, x, y), 1e-6f);
    const float relative = mt_max(a->per_usual * usual, 0.1f);
    const bool is_high = mt_at(io.aux, DEFRINGE_SCORE, x, y) > a->threshold;
    mt_set(io.aux, DEFRINGE_USUAL, x, y, usual);
    mt_set(io.aux, DEFRINGE_EXCESS, x, y, highest - (is_high ? relative : a->threshold));
}
MT_PASS(defringe_judge, defringe_args)

/* A sample's weight, and its a* and b* times that. */
MT_INLINE mt_rgb defringe_term(mt_io io, int dx, int dy, int x, int y)
{
    const float weight = 1.0f / (mt_at(io.aux, DEFRINGE_SCORE, x + dx, y + dy) +
                                 mt_at(io.aux, DEFRINGE_USUAL, x, y));
    return mt_rgb_of(weight, weight * mt_at(io.in, 1, x + dx, y + dy),
                     weight * mt_at(io.in, 2, x + dx, y + dy));
}

MT_INLINE void defringe_finish(mt_io io, mt_rgb sums, int x, int y)
{
    const mt_rgb own = mt_rgb_at(io.in, x, y), mean = mt_scale(sums, 1.0f / sums.r);
    const bool is_fringe = mt_at(io.aux, DEFRINGE_EXCESS, x, y) > 0.0f;
    mt_rgb_set(io.out, x, y,
               mt_rgb_of(own.r, is_fringe ? mean.g : own.g, is_fringe ? mean.b : own.b));
}

MT_INLINE void defringe_replace(mt_io io, const defringe_args *a, int x, int y)
{
    mt_rgb sums = mt_grey(0.0f);
    if (mt_at(io.aux, DEFRINGE_EXCESS, x, y) > 0.0f)
        for (int i = 0; i < a->count; i++)
            sums = mt_rgb_add(sums, defringe_term(io, a->x[i], a->y[i], x, y));
    defringe_finish(io, sums, x, y);
}
MT_PASS(defringe_replace, defringe_args)
