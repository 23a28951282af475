/* Grain: octaves of Ken Perlin's simplex noise (2001) vary the exposure of a print's paper. */
#pragma once

#include "kernels/pass.h"

enum {
    GRAIN_PERIOD = 256, /* of the noise, in cells */
    GRAIN_CELL_BITS = 24,
};

/* A place along one of the skewed axes, on which the noise's cells are cubes. It is in fixed point,
 * and overflows after exactly one period. */
typedef struct {
    uint32_t origin, per_x, per_y;
} grain_axis;

typedef struct {
    grain_axis u, v, w;
    float amplitude;
} grain_octave_args;

MT_INLINE uint32_t grain_place(grain_axis axis, int x, int y)
{
    return axis.origin + (uint32_t)x * axis.per_x + (uint32_t)y * axis.per_y;
}

MT_INLINE float grain_fraction(uint32_t place)
{
    return (float)(int)(place & ((1U << GRAIN_CELL_BITS) - 1)) * (1.0f / (1 << GRAIN_CELL_BITS));
}

MT_INLINE int grain_word(mt_image table, int plane, int index)
{
    return mt_float_bits(mt_sample(table, plane, 0, 0)[index]);
}

/* The gradients of two corners along u, in a byte each. Plane 0 of the table has the hashes of the
 * four edges of each cell, by its v and w, and plane 1 has the gradients of each hash and the next.
 */
MT_INLINE int grain_edge(mt_image table, int u, int hash)
{
    return grain_word(table, 1, (u + (hash & 0xff)) & (GRAIN_PERIOD - 1));
}

MT_INLINE float grain_signed(float value, int sign_bit)
{
    return mt_bits_float(mt_float_bits(value) ^ (int)((uint32_t)sign_bit << 31));
}

/* What a corner adds at this offset from it. Its gradient points to one of the twelve edges of a
 * cube: two bits give the axes, and two the signs. */
MT_INLINE float grain_corner(int gradient, mt_rgb offset)
{
    const float first = gradient & 8 ? offset.g : offset.r,
                second = gradient & 12 ? offset.b : offset.g;
    const float slope = grain_signed(first, gradient) + grain_signed(second, gradient >> 1);
    return mt_square(mt_square(mt_max(0.6f - mt_dot(offset, offset), 0.0f))) * slope;
}

/* To the corner that lies a step further along some axes; `shift` is a sixth for each. */
MT_INLINE mt_rgb grain_offset(mt_rgb from_first, bool u, bool v, bool w, float shift)
{
    return mt_rgb_add(from_first, mt_rgb_of(u ? shift - 1.0f : shift, v ? shift - 1.0f : shift,
                                            w ? shift - 1.0f : shift));
}

/* A simplex runs from a cell's first corner to its last, by the axes in the order of the fractions.
 */
MT_INLINE void grain_octave(mt_io io, const grain_octave_args *a, int x, int y)
{
    const uint32_t u = grain_place(a->u, x, y), v = grain_place(a->v, x, y),
                   w = grain_place(a->w, x, y);
    const mt_rgb f = mt_rgb_of(grain_fraction(u), grain_fraction(v), grain_fraction(w));
    const bool uv = f.r >= f.g, uw = f.r >= f.b, vw = f.g >= f.b;
    const bool u1 = uv & uw, v1 = !uv & vw, w1 = !uw & !vw, u2 = uv | uw, v2 = !uv | vw,
               w2 = !uw | !vw;

    const int cell = (int)(u >> GRAIN_CELL_BITS);
    const int hashes = grain_word(
        io.aux, 0, (int)(w >> GRAIN_CELL_BITS) * GRAIN_PERIOD + (int)(v >> GRAIN_CELL_BITS));
    const int first = grain_edge(io.aux, cell, hashes),
              last = grain_edge(io.aux, cell, hashes >> 24);
    const int between = grain_edge(io.aux, cell, vw ? hashes >> 8 : hashes >> 16);

    const mt_rgb offset = mt_rgb_add(f, mt_grey(mt_sum(f) * (-1.0f / 6)));
    const float noise =
        grain_corner(first, offset) +
        grain_corner(u1 ? first >> 8 : between, grain_offset(offset, u1, v1, w1, 1.0f / 6)) +
        grain_corner(u2 ? between >> 8 : last, grain_offset(offset, u2, v2, w2, 1.0f / 3)) +
        grain_corner(last >> 8, mt_rgb_add(offset, mt_grey(-0.5f)));
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) + a->amplitude * noise);
}
MT_PASS(grain_octave, grain_octave_args)

/* The paper's density is a logistic curve of exposure, with a slope of 1 in the middle. It reaches
 * `margin` past black and past white, so that a small margin leaves little grain at both. `aux` is
 * the change of exposure. */
MT_INLINE void grain_print(mt_io io, const float *margin, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x, y), span = 1.0f + 2.0f * *margin;
    const float before = mt_clamp(0.01f * lightness, 0.0f, 1.0f) + *margin;
    const float odds = mt_exp(mt_clamp(mt_at(io.aux, 0, x, y), -0.5f, 0.5f) * (-4.0f / span));
    const float after = span * before / (before + (span - before) * odds);
    mt_set(io.out, 0, x, y, lightness + 100.0f * (after - before));
}
MT_PASS(grain_print, float)
