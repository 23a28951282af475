/* From the working space to the output's. */
#pragma once

#include "kernels/pass.h"
#include "kernels/profile.h"

typedef struct {
    mt_mat3 matrix;
    mt_encoding curve;
} colorout_args;

MT_INLINE mt_rgb colorout_linear(mt_rgb p, const colorout_args *a)
{
    return mt_apply(&a->matrix, p);
}
MT_FORMULA_PASS(colorout_linear, colorout_args)

MT_INLINE mt_rgb colorout_power(mt_rgb p, const colorout_args *a)
{
    const mt_rgb linear = colorout_linear(p, a);
    return mt_rgb_of(mt_encode(linear.r, &a->curve), mt_encode(linear.g, &a->curve),
                     mt_encode(linear.b, &a->curve));
}
MT_FORMULA_PASS(colorout_power, colorout_args)

MT_INLINE void colorout_curves(mt_io io, const colorout_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_curves_lookup(io.aux, colorout_linear(mt_rgb_at(io.in, x, y), a)));
}
MT_PASS(colorout_curves, colorout_args)

MT_INLINE void colorout_cube(mt_io io, const colorout_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_cube_lookup(io.aux, colorout_linear(mt_rgb_at(io.in, x, y), a)));
}
MT_PASS(colorout_cube, colorout_args)
