/* Clipped photosites: cut to white, or inpainted from the opposed colours.
 *
 * Inpaint opposed is by Iain Fergusson, garagecoder and Hanno Schwalm. A clipped site becomes the
 * mean, in cube roots, of the two other colours around it, plus the amount by which its colour
 * exceeds that mean just outside the clipped areas. */
#pragma once

#include "cfa.h"
#include "image.h"

enum {
    OPPOSED_CELL = 3,  /* clipped areas are mapped in cells of this many pixels a side */
    OPPOSED_REACH = 3, /* cells within this many of a clipped one are near it */
};

typedef struct {
    mt_cfa cfa;
    mt_rgb clip;    /* the level from which a site counts as clipped */
    mt_rgb balance; /* to D65 */
    mt_rgb chroma;
    int width, height;
} highlights_args;

MT_INLINE void highlights_clip(mt_io io, const highlights_args *a, int x, int y)
{
    const float clip = mt_channel(a->clip, mt_cfa_colour(&a->cfa, x, y));
    mt_set(io.out, 0, x, y, mt_min(mt_at(io.in, 0, x, y), clip));
}

/* The cube root of one colour's balanced mean in the 3 x 3 around a site. */
MT_INLINE float opposed_root(mt_image in, const highlights_args *a, int x, int y, int colour)
{
    float sum = 0.0f, count = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        const float value = mt_max(mt_at(in, 0, x + dx, y + dy), 0.0f);
        const bool counts = mt_cfa_near(&a->cfa, x, y, dx, dy) == colour;
        sum += counts ? value : 0.0f;
        count += counts ? 1.0f : 0.0f;
    }
    return mt_cbrt(mt_channel(a->balance, colour) * sum / mt_max(count, 1.0f));
}

MT_INLINE float opposed_reference(mt_image in, const highlights_args *a, int x, int y, int colour)
{
    const float root = 0.5f * (opposed_root(in, a, x, y, colour == 0 ? 1 : 0) +
                               opposed_root(in, a, x, y, colour == 2 ? 1 : 2));
    return root * root * root;
}

MT_INLINE void opposed_inpaint(mt_io io, const highlights_args *a, int x, int y)
{
    const int colour = mt_cfa_colour(&a->cfa, x, y);
    const float value = mt_max(mt_at(io.in, 0, x, y), 0.0f);
    const float estimate =
        opposed_reference(io.in, a, x, y, colour) + mt_channel(a->chroma, colour);
    mt_set(io.out, 0, x, y, value >= mt_channel(a->clip, colour) ? mt_max(estimate, value) : value);
}

/* ---- The survey. `aux` has two planes of cells, each a set of colours as bits. ---- */

enum {
    OPPOSED_CLIPPED,
    OPPOSED_NEAR
};

MT_INLINE bool opposed_is_inner(int x, int y, int width, int height, int margin)
{
    return (x >= margin) & (y >= margin) & (x < width - margin) & (y < height - margin);
}

MT_INLINE bool opposed_is_inner_cell(const highlights_args *a, int i, int j, int margin)
{
    return opposed_is_inner(i, j, a->width / OPPOSED_CELL, a->height / OPPOSED_CELL, margin);
}

/* As in darktable, a cell looks at the 3 x 3 around its first pixel. */
MT_INLINE void opposed_mark(mt_io io, const highlights_args *a, int i, int j)
{
    const int x = OPPOSED_CELL * i, y = OPPOSED_CELL * j;
    int clipped = 0;
    MT_UNROLL
    for (int k = 0; k < 9; k++) {
        const int dx = k % 3 - 1, dy = k / 3 - 1, colour = mt_cfa_near(&a->cfa, x, y, dx, dy);
        clipped |= (mt_at(io.in, 0, x + dx, y + dy) >= mt_channel(a->clip, colour)) << colour;
    }
    mt_set(io.aux, OPPOSED_CLIPPED, i, j, (float)(opposed_is_inner_cell(a, i, j, 1) ? clipped : 0));
}

/* Dilates by a square without its corners. */
MT_INLINE void opposed_spread(mt_io io, const highlights_args *a, int i, int j)
{
    const int side = 2 * OPPOSED_REACH + 1;
    int near = 0;
    MT_UNROLL
    for (int k = 0; k < side * side; k++) {
        const int di = k % side - OPPOSED_REACH, dj = k / side - OPPOSED_REACH;
        if (di * di + dj * dj < 2 * OPPOSED_REACH * OPPOSED_REACH)
            near |= (int)mt_at(io.aux, OPPOSED_CLIPPED, i + di, j + dj);
    }
    mt_set(io.aux, OPPOSED_NEAR, i, j, (float)(opposed_is_inner_cell(a, i, j, 3) ? near : 0));
}

/* A bright site near a clipped one of its colour votes for its excess over the reference. */
MT_INLINE void opposed_vote(mt_io io, const highlights_args *a, int x, int y)
{
    const int colour = mt_cfa_colour(&a->cfa, x, y);
    const float value = mt_at(io.in, 0, x, y), clip = mt_channel(a->clip, colour);
    const int near = (int)mt_at(io.aux, OPPOSED_NEAR, x / OPPOSED_CELL, y / OPPOSED_CELL);
    const bool votes = ((near >> colour) & 1) && value < clip && value > 0.2f * clip;
    mt_set(io.out, 0, x, y, votes ? (float)colour : -1.0f);
    if (votes)
        mt_set(io.out, 1, x, y, value - opposed_reference(io.in, a, x, y, colour));
}
