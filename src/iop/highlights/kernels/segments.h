/* Segmentation-based reconstruction, by Iain Fergusson, garagecoder and Hanno Schwalm. It refines
 * inpaint opposed: each connected clipped area gets its own excess over the opposed colours, from
 * the smoothest place on its rim. These steps reduce the mosaic to cells, and apply what the host
 * has found there. */
#pragma once

#include "kernels/pass.h"

#include "opposed.h"

enum {
    SEGMENTS_CELL = 3
};

typedef struct {
    highlights_args opposed;
    mt_rgb clip;    /* the level above which a site is repaired */
    mt_rgb weights; /* of the colours in a cell's brightness */
    int column;     /* within a cell, the one around which its means are taken */
} segments_args;

/* `in` has been inpainted. */
MT_INLINE void segments_roots(mt_io io, const segments_args *a, int i, int j)
{
    const int x = SEGMENTS_CELL * i + a->column, y = SEGMENTS_CELL * j + 1;
    const bool is_whole = opposed_is_inner(x, y, a->opposed.width, a->opposed.height, 1);
    MT_UNROLL
    for (int colour = 0; colour < 3; colour++) {
        const float root = opposed_root(io.in, &a->opposed, x, y, colour);
        mt_set(io.out, colour, i, j, is_whole ? root : 0.0f);
    }
}
MT_PASS(segments_roots, segments_args)

/* The cell's sample, of a table that spans the picture's. With an index of 32 bits, it vectorises.
 */
MT_INLINE float segments_look_up(mt_image table, int plane, int x, int y)
{
    MT_GLOBAL const float *row = mt_sample(table, 0, 0, (int)((uint32_t)y / SEGMENTS_CELL));
    return row[plane * (int)table.layout.plane + (int)((uint32_t)x / SEGMENTS_CELL)];
}

/* Whether a site takes its segment's excess, which is in cube roots, and 0 if there is none. */
MT_INLINE bool segments_repairs(const segments_args *a, int colour, float value, float excess)
{
    return (value > mt_channel(a->clip, colour)) & (excess != 0.0f);
}

/* `aux` has each colour's excess. */
MT_INLINE void segments_inpaint(mt_io io, const segments_args *a, int x, int y)
{
    const int colour = mt_cfa_colour(&a->opposed.cfa, x, y);
    const float value = mt_max(mt_at(io.in, 0, x, y), 0.0f);
    const float reference = opposed_reference(io.in, &a->opposed, x, y, colour);
    const float excess = segments_look_up(io.aux, colour, x, y);
    const float own = mt_max(opposed_cube(reference + excess), value);
    const float common = opposed_estimate(value, reference, &a->opposed, colour);
    mt_set(io.out, 0, x, y, segments_repairs(a, colour, value, excess) ? own : common);
}
MT_PASS(segments_inpaint, segments_args)

/* As in darktable, the last repaired site of each colour replaces its cell's root in `out`. */
MT_INLINE void segments_patch(mt_io io, const segments_args *a, int i, int j)
{
    int patched = 0;
    for (int k = 8; k >= 0; k--) {
        const int x = SEGMENTS_CELL * i + k % 3, y = SEGMENTS_CELL * j + k / 3;
        const int colour = mt_cfa_colour(&a->opposed.cfa, x, y);
        const float value = mt_at(io.in, 0, x, y), excess = mt_at(io.aux, colour, i, j);
        if (!segments_repairs(a, colour, value, excess) || (patched >> colour) & 1)
            continue;
        const float reference = opposed_reference(io.in, &a->opposed, x, y, colour);
        mt_set(io.out, colour, i, j, mt_max(opposed_cube(reference + excess), value));
        patched |= 1 << colour;
    }
}
MT_PASS(segments_patch, segments_args)

MT_INLINE void segments_brightness(mt_io io, const segments_args *a, int i, int j)
{
    mt_set(io.out, 0, i, j, mt_dot(mt_rgb_at(io.in, i, j), a->weights));
}
MT_PASS(segments_brightness, segments_args)

/* `aux` has the light to add where all three colours are lost. */
MT_INLINE void segments_rebuild(mt_io io, const segments_args *a, int x, int y)
{
    const float clip = mt_channel(a->clip, mt_cfa_colour(&a->opposed.cfa, x, y));
    const float light = segments_look_up(io.aux, 0, x, y);
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) + (mt_at(io.in, 0, x, y) > clip ? light : 0.0f));
}
MT_PASS(segments_rebuild, segments_args)
