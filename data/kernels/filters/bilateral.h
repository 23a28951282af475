/* The bilateral grid of Chen, Paris and Durand (2007), for lightness from 0 to 100.
 *
 * A plane of the grid counts the pixels near one lightness. The grid's derivative along lightness
 * points towards the nearby pixels that are alike, so adding it smooths within edges. Each node
 * gathers its own pixels in a fixed order, so no sum depends on a tile or a thread. */
#pragma once

#include "wavelets.h"

typedef struct {
    float spacing, per_pixel, per_level; /* pixels between nodes; nodes in a pixel, and in 1 L* */
    int levels;
    float gain; /* of the derivative */
} bilateral_args;

MT_INLINE float bilateral_tent(const bilateral_args *a, int pixel, int node)
{
    return mt_max(1.0f - mt_abs((float)pixel * a->per_pixel - (float)node), 0.0f);
}

/* The pixels that a node gathers lie from this one for node - 1 to this one for node + 1. */
MT_INLINE int bilateral_pixel(const bilateral_args *a, int node)
{
    return (int)((float)node * a->spacing);
}

typedef struct {
    int below;
    float above; /* the share of the next node */
} bilateral_place;

MT_INLINE bilateral_place bilateral_level(const bilateral_args *a, float lightness)
{
    const float position = mt_clamp(lightness * a->per_level, 0.0f, (float)(a->levels - 1));
    const int below = mt_imin((int)position, a->levels - 2);
    const bilateral_place place = {below, position - (float)below};
    return place;
}

MT_INLINE void bilateral_gather_across(mt_io io, const bilateral_args *a, int node, int y)
{
    for (int level = 0; level < a->levels; level++)
        mt_set(io.out, level, node, y, 0.0f);
    const int last = mt_imin(bilateral_pixel(a, node + 1), io.in.rect.x + io.in.rect.width - 1);
    for (int x = mt_imax(bilateral_pixel(a, node - 1), io.in.rect.x); x <= last; x++) {
        const bilateral_place place = bilateral_level(a, mt_at(io.in, 0, x, y));
        const float weight = bilateral_tent(a, x, node), upper = weight * place.above;
        *mt_sample(io.out, place.below, node, y) += weight - upper;
        *mt_sample(io.out, place.below + 1, node, y) += upper;
    }
}

MT_INLINE void bilateral_gather_down(mt_io io, const bilateral_args *a, int x, int node)
{
    const int first = mt_imax(bilateral_pixel(a, node - 1), io.in.rect.y);
    const int last = mt_imin(bilateral_pixel(a, node + 1), io.in.rect.y + io.in.rect.height - 1);
    for (int level = 0; level < a->levels; level++) {
        float sum = 0.0f;
        for (int y = first; y <= last; y++)
            sum += bilateral_tent(a, y, node) * mt_at(io.in, level, x, y);
        mt_set(io.out, level, x, node, sum);
    }
}

/* In place. Past its ends the grid is 0. */
MT_INLINE void bilateral_differentiate(mt_io io, const bilateral_args *a, int x, int y)
{
    float two_below = 0.0f, below = 0.0f, on = mt_at(io.out, 0, x, y),
          above = mt_at(io.out, 1, x, y);
    for (int level = 0; level < a->levels; level++) {
        const float two_above = level + 2 < a->levels ? mt_at(io.out, level + 2, x, y) : 0.0f;
        mt_set(io.out, level, x, y,
               a->gain * (0.25f * (above - below) + 0.125f * (two_above - two_below)));
        two_below = below;
        below = on;
        on = above;
        above = two_above;
    }
}

MT_INLINE float bilateral_square(MT_GLOBAL const float *grid, int at, int stride, float right,
                                 float down)
{
    return mt_mix(mt_mix(grid[at], grid[at + 1], right),
                  mt_mix(grid[at + stride], grid[at + stride + 1], right), down);
}

MT_INLINE void bilateral_slice(mt_io io, const bilateral_args *a, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x, y), u = (float)x * a->per_pixel,
                v = (float)y * a->per_pixel;
    const bilateral_place place = bilateral_level(a, lightness);
    const mt_layout layout = io.aux.layout;
    const int column = (int)u, row = (int)v, at = place.below * layout.plane + column;
    const float right = u - (float)column, down = v - (float)row;
    MT_GLOBAL const float *grid = mt_sample(io.aux, 0, 0, row);
    const float change =
        mt_mix(bilateral_square(grid, at, layout.stride, right, down),
               bilateral_square(grid, at + layout.plane, layout.stride, right, down), place.above);
    mt_set(io.out, 0, x, y, mt_max(lightness + change, 0.0f));
}
