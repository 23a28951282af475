/* Inpaint opposed, by Iain Fergusson, garagecoder and Hanno Schwalm. A clipped site becomes the
 * mean, in cube roots, of the two other colours around it, plus the amount by which its colour
 * exceeds that mean just outside the clipped areas. */
#pragma once

#include "kernels/pass.h"

#include "clip.h"

enum {
    OPPOSED_CELL = 3,  /* clipped areas are mapped in cells of this many pixels a side */
    OPPOSED_REACH = 3, /* cells within this many of a clipped one are near it */
};

MT_INLINE float opposed_cube(float root)
{
    return root * root * root;
}

/* The cube root of one colour's balanced mean in the 3 x 3 around a site. */
MT_INLINE float opposed_root(mt_image in, const highlights_args *a, int x, int y, int colour)
{
    return mt_cbrt(mt_channel(a->balance, colour) * highlights_mean(in, a, x, y, colour));
}

/* The mean of those roots for the two other colours. */
MT_INLINE float opposed_reference(mt_image in, const highlights_args *a, int x, int y, int colour)
{
    return 0.5f * (opposed_root(in, a, x, y, colour == 0 ? 1 : 0) +
                   opposed_root(in, a, x, y, colour == 2 ? 1 : 2));
}

MT_INLINE float opposed_estimate(float value, float reference, const highlights_args *a, int colour)
{
    const float estimate = opposed_cube(reference) + mt_channel(a->chroma, colour);
    return value >= mt_channel(a->clip, colour) ? mt_max(estimate, value) : value;
}

MT_INLINE void opposed_inpaint(mt_io io, const highlights_args *a, int x, int y)
{
    const int colour = mt_cfa_colour(&a->cfa, x, y);
    mt_set(io.out, 0, x, y,
           opposed_estimate(mt_max(mt_at(io.in, 0, x, y), 0.0f),
                            opposed_reference(io.in, a, x, y, colour), a, colour));
}
MT_PASS(opposed_inpaint, highlights_args)

/* A demosaiced pixel has its opposed colours in itself. */
MT_INLINE mt_rgb opposed_references(mt_rgb p)
{
    const mt_rgb root = mt_rgb_of(mt_cbrt(p.r), mt_cbrt(p.g), mt_cbrt(p.b));
    return mt_scale(mt_rgb_of(root.g + root.b, root.r + root.b, root.r + root.g), 0.5f);
}

MT_INLINE mt_rgb opposed_inpaint_rgb(mt_rgb pixel, const highlights_args *a)
{
    const mt_rgb p = mt_rgb_max(pixel, 0.0f), reference = opposed_references(p);
    return mt_rgb_of(opposed_estimate(p.r, reference.r, a, 0),
                     opposed_estimate(p.g, reference.g, a, 1),
                     opposed_estimate(p.b, reference.b, a, 2));
}
MT_FORMULA_PASS(opposed_inpaint_rgb, highlights_args)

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

/* As in darktable, a cell looks at the 3 x 3 around its first pixel, and takes their colours from
 * the pattern at (i, j). On X-Trans those are the colours of other sites. */
MT_INLINE void opposed_mark(mt_io io, const highlights_args *a, int i, int j)
{
    const int x = OPPOSED_CELL * i, y = OPPOSED_CELL * j;
    int clipped = 0;
    MT_UNROLL
    for (int k = 0; k < 9; k++) {
        const int dx = k % 3 - 1, dy = k / 3 - 1, colour = mt_cfa_near(&a->cfa, i, j, dx, dy);
        clipped |= (mt_at(io.in, 0, x + dx, y + dy) >= mt_channel(a->clip, colour)) << colour;
    }
    mt_set(io.aux, OPPOSED_CLIPPED, i, j, (float)(opposed_is_inner_cell(a, i, j, 1) ? clipped : 0));
}
MT_PASS(opposed_mark, highlights_args)

/* As in darktable, it is red that is held against all three levels. */
MT_INLINE void opposed_mark_rgb(mt_io io, const highlights_args *a, int i, int j)
{
    float red = -0x1.fffffep127f;
    MT_UNROLL
    for (int k = 0; k < 9; k++)
        red = mt_max(mt_at(io.in, 0, OPPOSED_CELL * i + k % 3, OPPOSED_CELL * j + k / 3), red);
    const int clipped = (red >= a->clip.r) | (red >= a->clip.g) << 1 | (red >= a->clip.b) << 2;
    mt_set(io.aux, OPPOSED_CLIPPED, i, j, (float)(opposed_is_inner_cell(a, i, j, 0) ? clipped : 0));
}
MT_PASS(opposed_mark_rgb, highlights_args)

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
MT_PASS(opposed_spread, highlights_args)

/* A bright site near a clipped one of its colour votes for its excess over the reference. */
MT_INLINE bool opposed_may_vote(mt_io io, const highlights_args *a, int x, int y, int colour,
                                float value)
{
    const int near = (int)mt_sample(io.aux, OPPOSED_NEAR, 0, y / OPPOSED_CELL)[x / OPPOSED_CELL];
    const float clip = mt_channel(a->clip, colour);
    return ((near >> colour) & 1) & (value < clip) & (value > 0.2f * clip);
}

MT_INLINE void opposed_choose_voters(mt_io io, const highlights_args *a, int x, int y)
{
    const int colour = mt_cfa_colour(&a->cfa, x, y);
    const bool votes = opposed_may_vote(io, a, x, y, colour, mt_at(io.in, 0, x, y));
    mt_set(io.out, 0, x, y, votes ? (float)colour : -1.0f);
}
MT_PASS(opposed_choose_voters, highlights_args)

MT_INLINE void opposed_vote(mt_io io, const highlights_args *a, int x, int y)
{
    const float reference = opposed_reference(io.in, a, x, y, mt_cfa_colour(&a->cfa, x, y));
    mt_set(io.out, 1, x, y, mt_at(io.in, 0, x, y) - opposed_cube(reference));
}
MT_PASS(opposed_vote, highlights_args)

/* Fills a pair of planes for each colour. */
MT_INLINE void opposed_vote_rgb(mt_io io, const highlights_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    for (int colour = 0; colour < 3; colour++) {
        const float value = mt_channel(p, colour);
        const bool votes = opposed_may_vote(io, a, x, y, colour, value);
        mt_set(io.out, 2 * colour, x, y, votes ? (float)colour : -1.0f);
        if (votes)
            mt_set(io.out, 2 * colour + 1, x, y,
                   value - opposed_cube(mt_channel(opposed_references(p), colour)));
    }
}
MT_PASS(opposed_vote_rgb, highlights_args)
