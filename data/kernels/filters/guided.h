/* The guided filter of He, Sun and Tang. In each window, the plane p is fitted as a . g + b, where
 * g is the guide's colour: (cov(g, g) + epsilon) a = cov(g, p). */
#pragma once

#include "../pass.h"

/* Planes of moments: the means of g and p, of g p, and of the products of g's channels. */
enum {
    GUIDED_P = 3,
    GUIDED_GP,
    GUIDED_GG = GUIDED_GP + 3, /* rr rg rb gg gb bb */
    GUIDED_MOMENTS = GUIDED_GG + 6,
    GUIDED_FIT = 4 /* planes of a and b */
};

typedef struct {
    float weight; /* of the guide */
    float epsilon;
    float low, high; /* the result's bounds */
} guided_args;

MT_INLINE void guided_multiply(mt_io io, const float *gain, int x, int y)
{
    mt_set(io.out, 0, x, y, *gain * mt_at(io.in, 0, x, y) * mt_at(io.aux, 0, x, y));
}
MT_PASS(guided_multiply, float)

MT_INLINE mt_rgb guided_cross(mt_rgb u, mt_rgb v)
{
    return mt_rgb_of(u.g * v.b - u.b * v.g, u.b * v.r - u.r * v.b, u.r * v.g - u.g * v.r);
}

/* From the moments in `in` to the fit in `out`, by Cramer's rule. */
MT_INLINE void guided_solve(mt_io io, const guided_args *a, int x, int y)
{
    const mt_rgb g = mt_rgb_at(io.in, x, y);
    const float p = mt_at(io.in, GUIDED_P, x, y);
    const mt_rgb with_p = {mt_at(io.in, GUIDED_GP, x, y) - g.r * p,
                           mt_at(io.in, GUIDED_GP + 1, x, y) - g.g * p,
                           mt_at(io.in, GUIDED_GP + 2, x, y) - g.b * p};
    const mt_rgb red = {mt_at(io.in, GUIDED_GG, x, y) - g.r * g.r + a->epsilon,
                        mt_at(io.in, GUIDED_GG + 1, x, y) - g.r * g.g,
                        mt_at(io.in, GUIDED_GG + 2, x, y) - g.r * g.b};
    const mt_rgb green = {red.g, mt_at(io.in, GUIDED_GG + 3, x, y) - g.g * g.g + a->epsilon,
                          mt_at(io.in, GUIDED_GG + 4, x, y) - g.g * g.b};
    const mt_rgb blue = {red.b, green.b,
                         mt_at(io.in, GUIDED_GG + 5, x, y) - g.b * g.b + a->epsilon};

    const mt_mat3 adjugate = {guided_cross(green, blue), guided_cross(blue, red),
                              guided_cross(red, green)};
    const float determinant = mt_dot(red, adjugate.r), inverse = 1.0f / determinant;
    const mt_rgb slope =
        mt_scale(mt_apply(&adjugate, with_p), mt_abs(determinant) > 0x1p-21f ? inverse : 0.0f);
    mt_rgb_set(io.out, x, y, slope);
    mt_set(io.out, 3, x, y, p - mt_dot(slope, g));
}
MT_PASS(guided_solve, guided_args)

/* The guide is `in`, and the fit `aux`. */
MT_INLINE void guided_apply(mt_io io, const guided_args *a, int x, int y)
{
    const float fitted = a->weight * mt_dot(mt_rgb_at(io.aux, x, y), mt_rgb_at(io.in, x, y)) +
                         mt_at(io.aux, 3, x, y);
    mt_set(io.out, 0, x, y, mt_clamp(fitted, a->low, a->high));
}
MT_PASS(guided_apply, guided_args)
