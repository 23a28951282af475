/* The bilateral grid of Chen, Paris and Durand (2007), for lightness from 0 to 100.
 *
 * A plane of the grid counts the pixels near one lightness. The grid's derivative along lightness
 * points towards the nearby pixels that are alike, so adding it smooths within edges. Each node
 * gathers its own pixels in a fixed order, so no sum depends on a tile or a thread. */
#pragma once

#include "../pair.h"
#include "../pass.h"
#include "wavelets.h"

typedef struct {
    float spacing, per_pixel, per_level; /* pixels between nodes; nodes in a pixel, and in 1 L* */
    int levels;
    float gain;  /* of the derivative */
    float least; /* of the result */
} bilateral_args;

/* A node's share of what lies at a place, which is counted in nodes. */
MT_INLINE float bilateral_tent(float place, int node)
{
    return mt_max(1.0f - mt_abs(place - (float)node), 0.0f);
}

MT_INLINE float bilateral_level(const bilateral_args *a, float lightness)
{
    return mt_clamp(lightness * a->per_level, 0.0f, (float)(a->levels - 1));
}

typedef struct {
    int first, last;
} bilateral_span;

/* The pixels that a node gathers, of `count` from `start` on. */
MT_INLINE bilateral_span bilateral_pixels(const bilateral_args *a, int node, int start, int count)
{
    const bilateral_span span = {mt_imax((int)((float)(node - 1) * a->spacing), start),
                                 mt_imin((int)((float)(node + 1) * a->spacing), start + count - 1)};
    return span;
}

MT_INLINE void bilateral_gather_down(mt_io io, const bilateral_args *a, int x, int node)
{
    for (int level = 0; level < a->levels; level++)
        mt_set(io.out, level, x, node, 0.0f);
    const bilateral_span rows = bilateral_pixels(a, node, io.in.rect.y, io.in.rect.height);
    for (int y = rows.first; y <= rows.last; y++) {
        const float place = bilateral_level(a, mt_at(io.in, 0, x, y));
        const int below = mt_imin((int)place, a->levels - 2);
        for (int level = below; level <= below + 1; level++)
            *mt_sample(io.out, level, x, node) +=
                bilateral_tent((float)y * a->per_pixel, node) * bilateral_tent(place, level);
    }
}
MT_PASS(bilateral_gather_down, bilateral_args)

MT_INLINE void bilateral_gather_across(mt_io io, const bilateral_args *a, int node, int y)
{
    const bilateral_span columns = bilateral_pixels(a, node, io.in.rect.x, io.in.rect.width);
    for (int level = 0; level < a->levels; level++) {
        float sum = 0.0f;
        for (int x = columns.first; x <= columns.last; x++)
            sum += bilateral_tent((float)x * a->per_pixel, node) * mt_at(io.in, level, x, y);
        mt_set(io.out, level, node, y, sum);
    }
}
MT_PASS(bilateral_gather_across, bilateral_args)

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
MT_PASS(bilateral_differentiate, bilateral_args)

MT_INLINE float bilateral_square(MT_GLOBAL const float *grid, int at, int stride, float right,
                                 float down)
{
    return mt_mix(mt_between(grid, at, right), mt_between(grid, at + stride, right), down);
}

MT_INLINE void bilateral_slice(mt_io io, const bilateral_args *a, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x, y), u = (float)x * a->per_pixel,
                v = (float)y * a->per_pixel;
    const float place = bilateral_level(a, lightness);
    const int below = mt_imin((int)place, a->levels - 2);
    const mt_layout layout = io.aux.layout;
    const int column = (int)u, row = (int)v, at = below * layout.plane + column;
    const float right = u - (float)column, down = v - (float)row;
    MT_GLOBAL const float *grid = mt_sample(io.aux, 0, 0, row);
    const float change =
        mt_mix(bilateral_square(grid, at, layout.stride, right, down),
               bilateral_square(grid, at + layout.plane, layout.stride, right, down),
               place - (float)below);
    mt_set(io.out, 0, x, y, mt_max(lightness + change, a->least));
}
MT_PASS(bilateral_slice, bilateral_args)
