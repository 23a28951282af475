/* Matching the two greens of a Bayer sensor, which otherwise leave a maze in flat areas. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    int green_column; /* the parity of the greens' columns in even rows */
    float value;      /* the gain of those greens, or the threshold of the local match */
} greens_args;

MT_INLINE bool is_green_site(const greens_args *a, int x, int y)
{
    return ((x + y + a->green_column) & 1) == 0;
}

MT_INLINE void greens_vote(mt_io io, const greens_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, is_green_site(a, x, y) ? (float)(y & 1) : -1.0f);
    mt_set(io.out, 1, x, y, mt_at(io.in, 0, x, y));
}
MT_PASS(greens_vote, greens_args)

MT_INLINE void greens_scale(mt_io io, const greens_args *a, int x, int y)
{
    const float value = mt_at(io.in, 0, x, y), scaled = mt_max(value * a->value, 0.0f);
    mt_set(io.out, 0, x, y, (((x + a->green_column) | y) & 1) == 0 ? scaled : value);
}
MT_PASS(greens_scale, greens_args)

typedef struct {
    float sum, spread; /* the mean distance between two of them */
} four_greens;

/* The four at (dx, dy) and at its quarter turns. */
MT_INLINE four_greens greens_around(mt_image in, int x, int y, int dx, int dy)
{
    const float p = mt_at(in, 0, x + dx, y + dy), q = mt_at(in, 0, x - dy, y + dx);
    const float r = mt_at(in, 0, x - dx, y - dy), s = mt_at(in, 0, x + dy, y - dx);
    const float distances = mt_abs(p - q) + mt_abs(p - r) + mt_abs(p - s) + mt_abs(q - r) +
                            mt_abs(q - s) + mt_abs(r - s);
    const four_greens four = {(p + q) + (r + s), distances * (1.0f / 6.0f)};
    return four;
}

/* Where both kinds are smooth, greens in even columns take the level of the others. */
MT_INLINE void greens_level(mt_io io, const greens_args *a, int x, int y)
{
    const float value = mt_at(io.in, 0, x, y);
    const four_greens others = greens_around(io.in, x, y, 1, 1);
    const four_greens own = greens_around(io.in, x, y, 2, 0);
    const float levelled = mt_max(value * others.sum / own.sum, 0.0f);
    const bool applies = (((x | (y + a->green_column)) & 1) == 0) & (value < 0.95f) &
                         (others.sum > 0.0f) & (others.sum < 2.0f * own.sum) &
                         (mt_max(others.spread, own.spread) < a->value);
    mt_set(io.out, 0, x, y, applies ? levelled : value);
}
MT_PASS(greens_level, greens_args)
