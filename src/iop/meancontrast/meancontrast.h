#pragma once

#include "kernels/pass.h"

enum {
    MEANCONTRAST_FOLD = 8 /* rows that one step adds up */
};

typedef struct {
    float mean, factor, low, high;
} meancontrast_args;

MT_INLINE void meancontrast(mt_io io, const meancontrast_args *a, int x, int y)
{
    const float stretched = (mt_at(io.in, 0, x, y) - a->mean) * a->factor + a->mean;
    mt_set(io.out, 0, x, y, mt_clamp(stretched, a->low, a->high));
}
MT_PASS(meancontrast, meancontrast_args)

/* Rows from `height` on count as 0, and so do NaN and values from `limit` on. */
typedef struct {
    int height;
    float limit;
} meancontrast_fold_args;

MT_INLINE float meancontrast_term(mt_image in, const meancontrast_fold_args *a, int x, int y)
{
    const float value = mt_at(in, 0, x, y), limit = (float)(y < a->height) * a->limit;
    return mt_abs(value) < limit ? value : 0.0f;
}

/* A tree of fixed shape and place, which no tiling changes. */
MT_INLINE void meancontrast_fold(mt_io io, const meancontrast_fold_args *a, int x, int y)
{
    float t[MEANCONTRAST_FOLD];
    MT_UNROLL
    for (int i = 0; i < MEANCONTRAST_FOLD; i++)
        t[i] = meancontrast_term(io.in, a, x, y * MEANCONTRAST_FOLD + i);
    mt_set(io.out, 0, x, y, ((t[0] + t[1]) + (t[2] + t[3])) + ((t[4] + t[5]) + (t[6] + t[7])));
}
MT_PASS(meancontrast_fold, meancontrast_fold_args)
