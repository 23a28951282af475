/* The radius of the blur that a mosaic has suffered. A point blurred by a Gaussian falls off by
 * exp(1 / sigma^2) to its diagonal neighbour, so the steepest unclipped pair of greens bounds
 * sigma. The pairs and their guards are those that darktable tests. */
#pragma once

#include "kernels/pass.h"

#include "xtrans.h"

enum {
    RADIUS_BINS = 151, /* hundredths of a pixel */
    RADIUS_ROWS = 8,   /* share a vote */
};

typedef struct {
    mt_cfa cfa;
    mt_rgb unbalance;
    mt_rect area; /* of the sites that start a pair */
    int x, y;     /* one of them */
} radius_args;

MT_INLINE void radius_unbalance(mt_io io, const radius_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y,
           mt_at(io.in, 0, x, y) * mt_channel(a->unbalance, mt_cfa_colour(&a->cfa, x, y)));
}
MT_PASS(radius_unbalance, radius_args)

/* `guard` is the greatest of the samples that would show a clipped neighbourhood. */
MT_INLINE float radius_ratio(float p, float q, float guard)
{
    const float lesser = mt_min(p, q), greater = mt_max(p, q), ratio = greater / lesser;
    const bool counts = (lesser > 0.005f) & (greater > 0.01f) & (guard < 0.9f);
    return counts ? ratio : 1.0f;
}

/* The greater of the two samples beside (x, y). */
MT_INLINE float radius_flanks(mt_image in, int x, int y)
{
    return mt_max(mt_at(in, 0, x - 1, y), mt_at(in, 0, x + 1, y));
}

MT_INLINE void radius_bayer(mt_io io, const radius_args *a, int x, int y)
{
    const mt_image in = io.in;
    const float own = mt_at(in, 0, x, y);
    const float own_guard = mt_max(radius_flanks(in, x, y - 1), mt_at(in, 0, x + 1, y + 1));
    float steepest = 1.0f;
    MT_UNROLL
    for (int dx = -1; dx <= 1; dx += 2) {
        const float other = mt_at(in, 0, x + dx, y + 1);
        const float guard = mt_max(radius_flanks(in, x + dx, y), radius_flanks(in, x + dx, y + 2));
        steepest = mt_max(radius_ratio(own, other, own >= other ? own_guard : guard), steepest);
    }
    const int stagger = a->cfa.period >> 1; /* without a mosaic, odd columns stand for the greens */
    mt_set(io.out, 0, x, y, (x + stagger * y + a->x) & 1 ? 1.0f : steepest);
}
MT_PASS(radius_bayer, radius_args)

/* From a solitary green to the blocks below it, across one, and on to the next solitary ones. */
MT_INLINE void radius_xtrans(mt_io io, const radius_args *a, int x, int y)
{
    const mt_image in = io.in;
    const float own = mt_at(in, 0, x, y), own_guard = mt_max(own, radius_flanks(in, x, y - 1));
    const float left = mt_at(in, 0, x - 1, y + 1);
    const float left_guard =
        mt_max(mt_max(mt_at(in, 0, x - 2, y + 1), mt_at(in, 0, x - 2, y + 2)), left);
    float block[4], guard = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 4; i++) {
        block[i] = mt_at(in, 0, x + 1 + (i & 1), y + 1 + (i >> 1));
        guard = mt_max(block[i], guard);
    }
    float steepest = mt_max(radius_ratio(own, left, mt_max(own_guard, left_guard)),
                            radius_ratio(own, block[0], mt_max(own_guard, guard)));
    MT_UNROLL
    for (int i = 0; i < 2; i++) {
        const float beyond = mt_at(in, 0, x + 3 * i, y + 3);
        const float beyond_guard = mt_max(beyond, radius_flanks(in, x + 3 * i, y + 4));
        steepest = mt_max(radius_ratio(block[1 - i], block[2 + i], guard), steepest);
        steepest =
            mt_max(radius_ratio(block[2 + i], beyond, mt_max(guard, beyond_guard)), steepest);
    }
    const bool starts = (mt_cfa_phase(2 * (x - a->x)) | mt_cfa_phase(2 * (y - a->y))) == 0;
    mt_set(io.out, 0, x, y, starts ? steepest : 1.0f);
}
MT_PASS(radius_xtrans, radius_args)

MT_INLINE void radius_vote(mt_io io, const radius_args *a MT_UNUSED, int x, int group)
{
    const int last = io.in.rect.y + io.in.rect.height - 1;
    float steepest = 1.0001f;
    MT_UNROLL
    for (int i = 0; i < RADIUS_ROWS; i++)
        steepest = mt_max(mt_at(io.in, 0, x, mt_imin(io.in.rect.y + RADIUS_ROWS * group + i, last)),
                          steepest);
    mt_set(io.out, 0, x, group, 100.0f / mt_sqrt(0.693147181f * mt_log2(steepest)));
    mt_set(io.out, 1, x, group, 0.0f);
}
MT_PASS(radius_vote, radius_args)
