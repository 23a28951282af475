/* A symmetric filter along one axis. Its taps come in groups, which the CPU adds to a whole row. */
#pragma once

#include "../pass.h"
#include "planes.h"

enum {
    BLUR_GROUP = 4,
    BLUR_LARGEST_RADIUS = 32
};

typedef struct {
    int radius; /* a multiple of BLUR_GROUP */
    float weights[BLUR_LARGEST_RADIUS + 1];
} blur_args;

/* Rows past those of `in` repeat its edge. Columns must all be there. */
MT_INLINE float blur_group(mt_image in, const blur_args *a, bool vertical, int first, int x, int y)
{
    float sum = 0.0f;
    MT_UNROLL
    for (int i = 0; i < BLUR_GROUP; i++) {
        const int tap = first + i;
        const float pair = vertical ? mt_at(in, 0, x, plane_clamp_y(in, y - tap)) +
                                          mt_at(in, 0, x, plane_clamp_y(in, y + tap))
                                    : mt_at(in, 0, x - tap, y) + mt_at(in, 0, x + tap, y);
        sum = i ? sum + a->weights[tap] * pair : a->weights[tap] * pair;
    }
    return sum;
}

MT_INLINE float blur_core(mt_image in, const blur_args *a, bool vertical, int x, int y)
{
    return a->weights[0] * mt_at(in, 0, x, y) + blur_group(in, a, vertical, 1, x, y);
}

MT_INLINE void blur_along(mt_io io, const blur_args *a, bool vertical, int x, int y)
{
    float sum = blur_core(io.in, a, vertical, x, y);
    for (int first = 1 + BLUR_GROUP; first < a->radius; first += BLUR_GROUP)
        sum += blur_group(io.in, a, vertical, first, x, y);
    mt_set(io.out, 0, x, y, sum);
}

MT_INLINE void blur_down(mt_io io, const blur_args *a, int x, int y)
{
    blur_along(io, a, true, x, y);
}
MT_PASS(blur_down, blur_args)

MT_INLINE void blur_across(mt_io io, const blur_args *a, int x, int y)
{
    blur_along(io, a, false, x, y);
}
MT_PASS(blur_across, blur_args)
