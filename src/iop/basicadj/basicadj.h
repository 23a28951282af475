/* The steps of the basic adjustments, in their order. Curves leave alone what is not positive. */
#pragma once

#include "kernels/curve.h"
#include "kernels/pass.h"

/* The planes of `aux`. */
enum {
    BASICADJ_CONTRAST,
    BASICADJ_COMPRESSION,
    BASICADJ_CHANNEL,
    BASICADJ_CURVES
};

typedef struct {
    float black, gain;
    mt_rgb luminance;
    mt_norm norm;
    float saturation, vibrance;
} basicadj_args;

MT_INLINE mt_rgb basicadj_expose(mt_rgb p, const basicadj_args *a)
{
    return mt_scale(mt_rgb_sub(p, mt_grey(a->black)), a->gain);
}
MT_FORMULA_PASS(basicadj_expose, basicadj_args)

MT_INLINE void basicadj_compress(mt_io io, const basicadj_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float luminance = mt_dot(a->luminance, p);
    const float gain = mt_response(io.aux, BASICADJ_COMPRESSION, luminance);
    mt_rgb_set(io.out, x, y, mt_scale(p, luminance > 0.0f ? gain : 1.0f));
}
MT_PASS(basicadj_compress, basicadj_args)

MT_INLINE void basicadj_bend_each(mt_io io, const basicadj_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y), bent = mt_response_rgb(io.aux, BASICADJ_CHANNEL, p);
    mt_rgb_set(
        io.out, x, y,
        mt_rgb_of(p.r > 0.0f ? bent.r : p.r, p.g > 0.0f ? bent.g : p.g, p.b > 0.0f ? bent.b : p.b));
}
MT_PASS(basicadj_bend_each, basicadj_args)

MT_INLINE void basicadj_bend_norm(mt_io io, const basicadj_args *a, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_curve_by_norm(io.aux, &a->norm, mt_rgb_at(io.in, x, y)));
}
MT_PASS(basicadj_bend_norm, basicadj_args)

/* Vibrance fades as a colour's distance from grey nears 1. */
MT_INLINE mt_rgb basicadj_saturate(mt_rgb p, const basicadj_args *a)
{
    const float mean = mt_mean(p);
    const float distance = mt_length(mt_rgb_sub(p, mt_grey(mean)));
    const float dullness = 1.0f - mt_pow(distance, mt_abs(a->vibrance));
    return mt_rgb_mix(mt_grey(mean), p, a->saturation + a->vibrance * dullness);
}
MT_FORMULA_PASS(basicadj_saturate, basicadj_args)
