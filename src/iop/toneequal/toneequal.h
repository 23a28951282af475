/* The tone equaliser, by Aurélien Pierre: a gain for each zone of a mask, which is the picture's
 * brightness smoothed within its edges. The smoothing is the guided filter of He, Sun and Tang, or
 * rawfiner's variant, whose edges do not depend on the exposure (EIGF). */
#pragma once

#include "kernels/norm.h"
#include "kernels/pass.h"
#include "kernels/response.h"

#define TONEEQUAL_LEAST 0x1p-16f

/* The planes of moments. The guide is the mask, perhaps quantised; if not, two planes serve. */
enum {
    GUIDE_MEAN,
    GUIDE_VARIANCE,
    MASK_MEAN,
    MASK_COVARIANCE
};

typedef struct {
    mt_norm norm;
    float fold;         /* -1 to take the channels' magnitudes first, or else 1 */
    float gain, offset; /* the mask's exposure and contrast */
    float quantum;      /* in stops */
    float epsilon;
} toneequal_args;

/* ---- The mask is the one plane of `out`. ---- */

MT_INLINE void toneequal_set_mask(mt_io io, float brightness, const toneequal_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_clamp(a->gain * brightness + a->offset, TONEEQUAL_LEAST, 0x1p24f));
}

MT_INLINE void toneequal_norm(mt_io io, const toneequal_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const mt_rgb folded = mt_rgb_of(mt_max(p.r, a->fold * p.r), mt_max(p.g, a->fold * p.g),
                                    mt_max(p.b, a->fold * p.b));
    toneequal_set_mask(io, mt_norm_of(&a->norm, folded), a, x, y);
}
MT_PASS(toneequal_norm, toneequal_args)

/* The usual norm, by itself. */
MT_INLINE void toneequal_length(mt_io io, const toneequal_args *a, int x, int y)
{
    toneequal_set_mask(io, mt_length(mt_rgb_at(io.in, x, y)), a, x, y);
}
MT_PASS(toneequal_length, toneequal_args)

MT_INLINE void toneequal_geomean(mt_io io, const toneequal_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    toneequal_set_mask(io, mt_cbrt(mt_abs(p.r * p.g * p.b)), a, x, y);
}
MT_PASS(toneequal_geomean, toneequal_args)

MT_INLINE float toneequal_quantise(float mask, const toneequal_args *a)
{
    const float steps = mt_log2(mask) * (1.0f / a->quantum), nearest = mt_round(steps);
    return mt_clamp(mt_exp2(a->quantum * (nearest > steps ? nearest - 1.0f : nearest)), 0x1p-14f,
                    4.0f);
}

/* ---- Its moments, in `aux` ---- */

MT_INLINE void toneequal_moments(mt_io io, const toneequal_args *a MT_UNUSED, int x, int y)
{
    const float mask = mt_at(io.out, 0, x, y);
    mt_set(io.aux, GUIDE_MEAN, x, y, mask);
    mt_set(io.aux, GUIDE_VARIANCE, x, y, mask * mask);
}
MT_PASS(toneequal_moments, toneequal_args)

MT_INLINE void toneequal_quantised_moments(mt_io io, const toneequal_args *a, int x, int y)
{
    const float mask = mt_at(io.out, 0, x, y), guide = toneequal_quantise(mask, a);
    mt_set(io.aux, GUIDE_MEAN, x, y, guide);
    mt_set(io.aux, GUIDE_VARIANCE, x, y, guide * guide);
    mt_set(io.aux, MASK_MEAN, x, y, mask);
    mt_set(io.aux, MASK_COVARIANCE, x, y, mask * guide);
}
MT_PASS(toneequal_quantised_moments, toneequal_args)

/* Once they are smoothed, takes the second moments about the means. */
MT_INLINE void toneequal_centre(mt_io io, const toneequal_args *a MT_UNUSED, int x, int y)
{
    const int last = io.aux.layout.planes - 1;
    const float mean = mt_at(io.aux, GUIDE_MEAN, x, y);
    const float variance = mt_at(io.aux, GUIDE_VARIANCE, x, y) - mean * mean;
    mt_set(io.aux, last, x, y, mt_at(io.aux, last, x, y) - mean * mt_at(io.aux, last - 1, x, y));
    mt_set(io.aux, GUIDE_VARIANCE, x, y, variance);
}
MT_PASS(toneequal_centre, toneequal_args)

/* ---- The guided filter: the first two planes become a line's slope and intercept. ---- */

MT_INLINE void toneequal_fit(mt_io io, const toneequal_args *a, int x, int y)
{
    const int last = io.aux.layout.planes - 1;
    const float slope = mt_at(io.aux, last, x, y) /
                        mt_max(mt_at(io.aux, GUIDE_VARIANCE, x, y) + a->epsilon, 1e-15f);
    mt_set(io.aux, 1, x, y,
           mt_at(io.aux, last - 1, x, y) - slope * mt_at(io.aux, GUIDE_MEAN, x, y));
    mt_set(io.aux, 0, x, y, slope);
}
MT_PASS(toneequal_fit, toneequal_args)

MT_INLINE void toneequal_set_smooth(mt_io io, float value, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_clamp(value, TONEEQUAL_LEAST, 0x1p24f));
}

MT_INLINE void toneequal_guided(mt_io io, const toneequal_args *a MT_UNUSED, int x, int y)
{
    toneequal_set_smooth(
        io, mt_at(io.aux, 0, x, y) * mt_at(io.in, 0, x, y) + mt_at(io.aux, 1, x, y), x, y);
}
MT_PASS(toneequal_guided, toneequal_args)

/* ---- EIGF: the variances are relative to the product of a pixel and the mean around it. ---- */

MT_INLINE void toneequal_eigf(mt_io io, const toneequal_args *a, int x, int y)
{
    const float mask = mt_at(io.in, 0, x, y), mean = mt_at(io.aux, GUIDE_MEAN, x, y);
    const float variance = mt_at(io.aux, GUIDE_VARIANCE, x, y);
    const float slope = variance / (variance + a->epsilon * mt_max(mean * mask, 1e-6f));
    toneequal_set_smooth(io, mt_mix(mean, mask, slope), x, y);
}
MT_PASS(toneequal_eigf, toneequal_args)

MT_INLINE void toneequal_quantised_eigf(mt_io io, const toneequal_args *a, int x, int y)
{
    const float mask = mt_at(io.in, 0, x, y);
    const float guide_mean = mt_at(io.aux, GUIDE_MEAN, x, y), mean = mt_at(io.aux, MASK_MEAN, x, y);
    const float guide_unit = mt_max(guide_mean * mask, 1e-6f);
    const float unit = mt_max(mean * toneequal_quantise(mask, a), 1e-6f);
    const float slope = mt_at(io.aux, MASK_COVARIANCE, x, y) / mt_sqrt(guide_unit * unit) /
                        (mt_at(io.aux, GUIDE_VARIANCE, x, y) / guide_unit + a->epsilon);
    toneequal_set_smooth(io, mean + slope * (mask - guide_mean), x, y);
}
MT_PASS(toneequal_quantised_eigf, toneequal_args)

/* Half way, in stops, back to the mask in `in`. */
MT_INLINE void toneequal_average(mt_io io, const toneequal_args *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_sqrt(mt_at(io.in, 0, x, y) * mt_at(io.out, 0, x, y)));
}
MT_PASS(toneequal_average, toneequal_args)

/* Turns the mask into the gains that `aux` has for it. */
MT_INLINE void toneequal_gains(mt_io io, const toneequal_args *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_response(io.aux, 0, mt_at(io.out, 0, x, y)));
}
MT_PASS(toneequal_gains, toneequal_args)

MT_INLINE void toneequal_expose(mt_io io, const toneequal_args *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_scale(mt_rgb_at(io.in, x, y), mt_at(io.aux, 0, x, y)));
}
MT_PASS(toneequal_expose, toneequal_args)
