/* A symmetric filter along one axis. Its taps come in groups, which the CPU adds to a whole row. */
#pragma once

#include "../plane_pass.h"
#include "planes.h"

enum {
    BLUR_GROUP = 4,
    BLUR_LARGEST_RADIUS = 32,
    /* A work-group's block, and the largest radius with which it fits into local memory. */
    BLUR_BLOCK_WIDTH = 64,
    BLUR_BLOCK_HEIGHT = 16,
    BLUR_BLOCK_RADIUS = 16,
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

/* Unrolled, so that a GPU finds each weight at a constant place. */
MT_INLINE float blur_along(mt_image in, const blur_args *a, bool vertical, int x, int y)
{
    float sum = blur_core(in, a, vertical, x, y);
    MT_UNROLL
    for (int first = 1 + BLUR_GROUP; first < BLUR_LARGEST_RADIUS; first += BLUR_GROUP)
        if (first < a->radius)
            sum += blur_group(in, a, vertical, first, x, y);
    return sum;
}

/* Columns past those of `in` repeat its edge too. */
MT_INLINE void blur_down(mt_io io, const blur_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, blur_along(io.in, a, true, plane_clamp_x(io.in, x), y));
}
MT_PLANE_PASS(blur_down, blur_args)

MT_INLINE void blur_across(mt_io io, const blur_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, blur_along(io.in, a, false, x, y));
}
MT_PLANE_PASS(blur_across, blur_args)

/* ---- Any other filter. `aux` has a plane of weights for each tap, along the axis. ---- */

typedef struct {
    int radius;
    float least, most; /* of the result */
} blur_table_args;

MT_INLINE float blur_table_term(mt_io io, int radius, bool vertical, int tap, int x, int y)
{
    return vertical ? mt_at(io.aux, radius + tap, y, 0) *
                          mt_at(io.in, 0, x, plane_clamp_y(io.in, y + tap))
                    : mt_at(io.aux, radius + tap, x, 0) * mt_at(io.in, 0, x + tap, y);
}

MT_INLINE void blur_table_along(mt_io io, const blur_table_args *a, bool vertical, int x, int y)
{
    float sum = 0.0f;
    for (int tap = -a->radius; tap <= a->radius; tap++)
        sum += blur_table_term(io, a->radius, vertical, tap, x, y);
    mt_set(io.out, 0, x, y, mt_clamp(sum, a->least, a->most));
}

MT_INLINE void blur_table_down(mt_io io, const blur_table_args *a, int x, int y)
{
    blur_table_along(io, a, true, x, y);
}
MT_PASS(blur_table_down, blur_table_args)

MT_INLINE void blur_table_across(mt_io io, const blur_table_args *a, int x, int y)
{
    blur_table_along(io, a, false, x, y);
}
MT_PASS(blur_table_across, blur_table_args)
