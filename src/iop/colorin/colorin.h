/* From the camera's or file's colours to the working space. */
#pragma once

#include "kernels/pass.h"
#include "kernels/profile.h"

typedef struct {
    mt_rgb balance;
    mt_mat3 matrix;  /* to the working space, or to the gamut that limits the colours */
    mt_mat3 to_work; /* from that gamut */
} colorin_args;

MT_INLINE mt_rgb colorin_matrix(mt_rgb p, const colorin_args *a)
{
    return mt_apply(&a->matrix, p);
}
MT_FORMULA_PASS(colorin_matrix, colorin_args)

MT_INLINE mt_rgb colorin_balance(mt_rgb p, const colorin_args *a)
{
    return mt_rgb_of(a->balance.r * p.r, a->balance.g * p.g, a->balance.b * p.b);
}
MT_FORMULA_PASS(colorin_balance, colorin_args)

MT_INLINE void colorin_curves(mt_io io, const colorin_args *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_curves_lookup(io.aux, mt_rgb_at(io.in, x, y)));
}
MT_PASS(colorin_curves, colorin_args)

MT_INLINE void colorin_cube(mt_io io, const colorin_args *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_cube_lookup(io.aux, mt_rgb_at(io.in, x, y)));
}
MT_PASS(colorin_cube, colorin_args)

/* Early darktable's remedy for deep blues that leave the gamut: they are nudged towards green. */
MT_INLINE mt_rgb colorin_map_blue(mt_rgb p, const colorin_args *a MT_UNUSED)
{
    const float sum = mt_sum(p);
    const float excess = mt_max(2.0f * p.b / sum - 1.0f, 0.0f);
    const float shift = sum > 0.0f ? 0.11f * excess * mt_min(2.0f * sum, 1.0f) : 0.0f;
    return mt_rgb_of(p.r, p.g + shift, p.b - shift);
}
MT_FORMULA_PASS(colorin_map_blue, colorin_args)

MT_INLINE mt_rgb colorin_limit(mt_rgb p, const colorin_args *a)
{
    return mt_apply(&a->to_work, mt_rgb_clamp(p, 0.0f, 1.0f));
}
MT_FORMULA_PASS(colorin_limit, colorin_args)
