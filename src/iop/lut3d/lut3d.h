/* A colour look-up table. io.aux holds its nodes in one row, with red running fastest. */
#pragma once

#include "kernels/pass.h"
#include "kernels/profile.h"

typedef struct {
    mt_mat3 to_table, from_table;
    mt_encoding curve;
    mt_rgb low, per_range; /* the domain */
    int size;
} lut3d_args;

MT_INLINE mt_rgb lut3d_enter(mt_rgb p, const lut3d_args *a)
{
    const mt_rgb linear = mt_apply(&a->to_table, p);
    return mt_rgb_of((mt_encode(linear.r, &a->curve) - a->low.r) * a->per_range.r,
                     (mt_encode(linear.g, &a->curve) - a->low.g) * a->per_range.g,
                     (mt_encode(linear.b, &a->curve) - a->low.b) * a->per_range.b);
}
MT_FORMULA_PASS(lut3d_enter, lut3d_args)

MT_INLINE mt_rgb lut3d_leave(mt_rgb p, const lut3d_args *a)
{
    return mt_apply(&a->from_table, mt_rgb_of(mt_decode(p.r, &a->curve), mt_decode(p.g, &a->curve),
                                              mt_decode(p.b, &a->curve)));
}
MT_FORMULA_PASS(lut3d_leave, lut3d_args)

typedef struct {
    int corner;    /* the index of the cell's first node */
    int r, g, b;   /* from there to the next node along each axis */
    mt_rgb inside; /* the place in the cell, from 0 to 1 */
} lut3d_cell;

MT_INLINE lut3d_cell lut3d_locate(mt_rgb p, int size)
{
    const mt_rgb at = mt_scale(mt_rgb_clamp(p, 0.0f, 1.0f), (float)(size - 1));
    const int r = mt_imin((int)at.r, size - 2), g = mt_imin((int)at.g, size - 2),
              b = mt_imin((int)at.b, size - 2);
    const lut3d_cell cell = {r + size * (g + size * b),
                             1,
                             size,
                             size * size,
                             {at.r - (float)r, at.g - (float)g, at.b - (float)b}};
    return cell;
}

MT_INLINE float lut3d_node(mt_io io, int channel, lut3d_cell cell, int offset)
{
    return mt_sample(io.aux, channel, 0, 0)[cell.corner + offset];
}

/* From the first corner to the last, along the axes in the order of their fractions. */
MT_INLINE void lut3d_tetrahedral(mt_io io, const lut3d_args *a, int x, int y)
{
    const lut3d_cell cell = lut3d_locate(mt_rgb_at(io.in, x, y), a->size);
    const mt_rgb f = cell.inside;
    const float most = mt_greatest(f), middle = mt_median(f), least = mt_least(f);
    const int green_or_blue = f.g == most ? cell.g : cell.b,
              green_or_red = f.g == least ? cell.g : cell.r;
    const int first = f.r == most ? cell.r : green_or_blue,
              last = f.b == least ? cell.b : green_or_red;
    const int all = cell.r + cell.g + cell.b;
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        mt_set(io.out, c, x, y,
               (1.0f - most) * lut3d_node(io, c, cell, 0) +
                   (most - middle) * lut3d_node(io, c, cell, first) +
                   (middle - least) * lut3d_node(io, c, cell, all - last) +
                   least * lut3d_node(io, c, cell, all));
}
MT_PASS(lut3d_tetrahedral, lut3d_args)

/* Over the face at `offset` that has the axes u and v. */
MT_INLINE float lut3d_bilinear(mt_io io, int c, lut3d_cell cell, int offset, int u, int v,
                               float along_u, float along_v)
{
    return mt_mix(
        mt_mix(lut3d_node(io, c, cell, offset), lut3d_node(io, c, cell, offset + u), along_u),
        mt_mix(lut3d_node(io, c, cell, offset + v), lut3d_node(io, c, cell, offset + u + v),
               along_u),
        along_v);
}

MT_INLINE void lut3d_trilinear(mt_io io, const lut3d_args *a, int x, int y)
{
    const lut3d_cell cell = lut3d_locate(mt_rgb_at(io.in, x, y), a->size);
    const mt_rgb f = cell.inside;
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        mt_set(io.out, c, x, y,
               mt_mix(lut3d_bilinear(io, c, cell, 0, cell.r, cell.g, f.r, f.g),
                      lut3d_bilinear(io, c, cell, cell.b, cell.r, cell.g, f.r, f.g), f.b));
}
MT_PASS(lut3d_trilinear, lut3d_args)

/* Over the face of the two larger fractions, and then along the last edge. */
MT_INLINE void lut3d_pyramid(mt_io io, const lut3d_args *a, int x, int y)
{
    const lut3d_cell cell = lut3d_locate(mt_rgb_at(io.in, x, y), a->size);
    const mt_rgb f = cell.inside;
    const bool red_is_least = f.r < mt_min(f.g, f.b), blue_is_least = f.b <= mt_min(f.r, f.g);
    const int u = red_is_least ? cell.g : cell.r, v = blue_is_least ? cell.g : cell.b;
    const float along_u = red_is_least ? f.g : f.r, along_v = blue_is_least ? f.g : f.b;
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const float rise =
            lut3d_node(io, c, cell, cell.r + cell.g + cell.b) - lut3d_node(io, c, cell, u + v);
        mt_set(io.out, c, x, y,
               lut3d_bilinear(io, c, cell, 0, u, v, along_u, along_v) + mt_least(f) * rise);
    }
}
MT_PASS(lut3d_pyramid, lut3d_args)
