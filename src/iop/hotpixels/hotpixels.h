/* A site is hot if it is far brighter than the four nearest of its colour, or three of them. It
 * becomes the brightest of those that it outshines. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

typedef struct {
    mt_cfa cfa;
    int spacing; /* of a colour's sites, except on X-Trans */
    float threshold, ratio, fewest;
} hotpixels_args;

typedef struct {
    float limit; /* below which a neighbour is outshone */
    float count, brightest;
} hot_verdict;

MT_INLINE hot_verdict hot_compare(hot_verdict v, float neighbour, bool counts)
{
    const bool is_outshone = counts & (neighbour < v.limit);
    v.count += is_outshone ? 1.0f : 0.0f;
    v.brightest = mt_max(is_outshone ? neighbour : 0.0f, v.brightest);
    return v;
}

MT_INLINE void hot_settle(mt_io io, const hotpixels_args *a, hot_verdict v, int x, int y)
{
    const float value = mt_at(io.in, 0, x, y);
    const bool is_hot = (value > a->threshold) & (v.count >= a->fewest);
    mt_set(io.out, 0, x, y, is_hot ? v.brightest : value);
}

MT_INLINE void hotpixels_square(mt_io io, const hotpixels_args *a, int x, int y)
{
    hot_verdict v = {a->ratio * mt_at(io.in, 0, x, y), 0.0f, 0.0f};
    v = hot_compare(v, mt_at(io.in, 0, x - a->spacing, y), true);
    v = hot_compare(v, mt_at(io.in, 0, x + a->spacing, y), true);
    v = hot_compare(v, mt_at(io.in, 0, x, y - a->spacing), true);
    v = hot_compare(v, mt_at(io.in, 0, x, y + a->spacing), true);
    hot_settle(io, a, v, x, y);
}
MT_PASS(hotpixels_square, hotpixels_args)

MT_INLINE void hotpixels_xtrans(mt_io io, const hotpixels_args *a, int x, int y)
{
    /* By distance. Among equals, the order is darktable's. */
    const int dx[20] = {-1, 1, 0, 0, -1, -1, 1, 1, -2, 2, 0, 0, -2, -2, 2, 2, -1, 1, -1, 1};
    const int dy[20] = {0, 0, -1, 1, -1, 1, -1, 1, 0, 0, -2, 2, -1, 1, -1, 1, -2, -2, 2, 2};
    const int colour = mt_cfa_colour(&a->cfa, x, y);
    hot_verdict v = {a->ratio * mt_at(io.in, 0, x, y), 0.0f, 0.0f};
    int found = 0;
    MT_UNROLL
    for (int i = 0; i < 20; i++) {
        const bool is_alike = mt_cfa_near(&a->cfa, x, y, dx[i], dy[i]) == colour;
        v = hot_compare(v, mt_at(io.in, 0, x + dx[i], y + dy[i]), is_alike & (found < 4));
        found += is_alike ? 1 : 0;
    }
    hot_settle(io, a, v, x, y);
}
MT_PASS(hotpixels_xtrans, hotpixels_args)
