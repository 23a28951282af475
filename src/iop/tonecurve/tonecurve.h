/* `aux` has the curves. */
#pragma once

#include "kernels/curve.h"
#include "kernels/lab.h"
#include "kernels/pass.h"

typedef struct {
    mt_mat3 from_xyz, to_xyz; /* between Lab's XYZ and the channels that the curve acts on */
    mt_norm norm;
    float dark_gain; /* of the chroma, below a lightness of 1 */
} tonecurve_args;

MT_INLINE void tonecurve_lab(mt_io io, const tonecurve_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_rgb_set(io.out, x, y,
               mt_curve_each(io.aux, mt_rgb_of(0.01f * p.r, p.g * (1.0f / 256) + 0.5f,
                                               p.b * (1.0f / 256) + 0.5f)));
}
MT_PASS(tonecurve_lab, tonecurve_args)

MT_INLINE void tonecurve_lightness(mt_io io, const tonecurve_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float lightness = mt_response(io.aux, 0, 0.01f * p.r), ratio = lightness / p.r;
    const float gain = p.r > 1.0f ? ratio : a->dark_gain;
    mt_rgb_set(io.out, x, y, mt_rgb_of(lightness, gain * p.g, gain * p.b));
}
MT_PASS(tonecurve_lightness, tonecurve_args)

MT_INLINE void tonecurve_each(mt_io io, const tonecurve_args *a, int x, int y)
{
    const mt_rgb p = mt_lab_to_rgb(mt_rgb_at(io.in, x, y), &a->from_xyz);
    mt_rgb_set(io.out, x, y, mt_response_rgb(io.aux, 0, p));
}
MT_PASS(tonecurve_each, tonecurve_args)

MT_INLINE void tonecurve_by_norm(mt_io io, const tonecurve_args *a, int x, int y)
{
    const mt_rgb p = mt_lab_to_rgb(mt_rgb_at(io.in, x, y), &a->from_xyz);
    mt_rgb_set(io.out, x, y, mt_curve_by_norm(io.aux, &a->norm, p));
}
MT_PASS(tonecurve_by_norm, tonecurve_args)

/* Follows either of the last two. */
MT_INLINE mt_rgb tonecurve_to_lab(mt_rgb p, const tonecurve_args *a)
{
    return mt_rgb_to_lab(p, &a->to_xyz);
}
MT_FORMULA_PASS(tonecurve_to_lab, tonecurve_args)
