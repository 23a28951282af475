/* Transforms after which noise has the same strength at every level, and their inverses. */
#pragma once

#include "kernels/pass.h"

/* matrix * (gain * x + offset)^power */
typedef struct {
    mt_rgb gain, offset, power;
    mt_mat3 matrix;
} denoise_forward_args;

/* With v = matrix * x: gain * ((scale * (v + sqrt(v^2 + bias)))^power - offset) */
typedef struct {
    mt_mat3 matrix;
    mt_rgb bias, scale, power, offset, gain;
} denoise_inverse_args;

MT_INLINE float denoise_root(float value, const denoise_forward_args *a, int c)
{
    const float level = value * mt_channel(a->gain, c) + mt_channel(a->offset, c);
    return mt_pow(mt_clamp(level, 0.0f, 1e12f), mt_channel(a->power, c));
}

MT_INLINE void denoise_stabilise(mt_io io, const denoise_forward_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const mt_rgb roots =
        mt_rgb_of(denoise_root(p.r, a, 0), denoise_root(p.g, a, 1), denoise_root(p.b, a, 2));
    mt_rgb_set(io.out, x, y, mt_apply(&a->matrix, roots));
}
MT_PASS(denoise_stabilise, denoise_forward_args)

MT_INLINE float denoise_level(float value, const denoise_inverse_args *a, int c)
{
    const float v = mt_max(value, 0.0f);
    const float root =
        (v + mt_sqrt(mt_max(v * v + mt_channel(a->bias, c), 0.0f))) * mt_channel(a->scale, c);
    return (mt_pow(root, mt_channel(a->power, c)) - mt_channel(a->offset, c)) *
           mt_channel(a->gain, c);
}

MT_INLINE mt_rgb denoise_restore(mt_rgb p, const denoise_inverse_args *a)
{
    const mt_rgb v = mt_apply(&a->matrix, p);
    return mt_rgb_of(denoise_level(v.r, a, 0), denoise_level(v.g, a, 1), denoise_level(v.b, a, 2));
}
MT_FORMULA_PASS(denoise_restore, denoise_inverse_args)

/* Makitalo and Foi's closed form for the unbiased inverse of Anscombe's transform (2011). */
MT_INLINE float denoise_anscombe_level(float v, const denoise_inverse_args *a, int c)
{
    const float root_3_2 = 1.22474487f, r = 1.0f / v;
    const float count =
        0.25f * v * v + r * (0.25f * root_3_2 + r * (r * (0.625f * root_3_2) - 1.375f));
    const float level = (count - mt_channel(a->offset, c)) * mt_channel(a->gain, c);
    return v < 0.5f ? 0.0f : level;
}

MT_INLINE mt_rgb denoise_restore_anscombe(mt_rgb p, const denoise_inverse_args *a)
{
    return mt_rgb_of(denoise_anscombe_level(p.r, a, 0), denoise_anscombe_level(p.g, a, 1),
                     denoise_anscombe_level(p.b, a, 2));
}
MT_FORMULA_PASS(denoise_restore_anscombe, denoise_inverse_args)
