/* Capture sharpening, after Ingo Weyrich: Richardson-Lucy deconvolution of the luminance by a
 * Gaussian, wherever the picture has more contrast than noise would give it. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

/* The planes of io.aux. */
enum {
    CAPTURE_LUMINANCE,
    CAPTURE_MASK,
    CAPTURE_OBSERVED, /* the luminance, or 0 where the mask is */
    CAPTURE_ESTIMATE,
    CAPTURE_RATIO,   /* of the observed to the blurred estimate */
    CAPTURE_BETWEEN, /* the two axes of a blur */
    CAPTURE_FALLOFF, /* of a radius that varies: the weight of the first tap against the centre's */
    CAPTURE_CENTRE,  /* and the centre's weight */
    CAPTURE_PLANES,
    /* These are spent before the iterations. */
    CAPTURE_USABLE = CAPTURE_RATIO,
    CAPTURE_HARD_MASK = CAPTURE_BETWEEN,
};

#define CAPTURE_DARKEST 0.001f
#define CAPTURE_VETO (-1e9f) /* outweighs any sum that it is in */

typedef struct {
    mt_cfa cfa;
    mt_rgb clipping;
    float threshold;
    float weights[4];
    /* The radius grows by `boost` times the square of the distance past `calm`, in units of half
     * the shorter side. */
    float radius, boost, calm, per_pixel;
    int centre_x, centre_y;
} capture_args;

/* ---- The mask ---- */

/* io.in is the picture, and io.out the mosaic. */
MT_INLINE void capture_luminance(mt_io io, const capture_args *a, int x, int y)
{
    const mt_rgb shares = {0.212671f, 0.715160f, 0.072169f};
    const float luminance = mt_max(mt_dot(mt_rgb_at(io.in, x, y), shares), 0.0f);
    const float clipping = mt_channel(a->clipping, mt_cfa_colour(&a->cfa, x, y));
    const bool is_usable = (mt_at(io.out, 0, x, y) <= clipping) & (luminance >= CAPTURE_DARKEST);
    mt_set(io.aux, CAPTURE_LUMINANCE, x, y, luminance);
    mt_set(io.aux, CAPTURE_USABLE, x, y, is_usable ? luminance : CAPTURE_VETO);
}
MT_PASS(capture_luminance, capture_args)

MT_INLINE float capture_logistic(float x)
{
    return 1.0f / (1.0f + mt_exp2(-1.44269504f * x));
}

/* Contrast is the deviation in a disc of 21 pixels, against the root of their mean. */
MT_INLINE void capture_contrast(mt_io io, const capture_args *a, int x, int y)
{
    float sum = 0.0f, squares = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 25; i++) {
        const int dx = i % 5 - 2, dy = i / 5 - 2;
        const float value = mt_at(io.aux, CAPTURE_USABLE, x + dx, y + dy);
        if (dx * dx + dy * dy < 8) {
            sum += value;
            squares += value * value;
        }
    }
    const float contrast = mt_sqrt(mt_max(squares / sum - sum * (1.0f / 21.0f), 0.0f));
    const float level = 0.693147181f * mt_log2(1.0f + contrast);
    const float weight = capture_logistic(200.0f * (level - a->threshold));
    const float mask = mt_clamp(1.01011f * (weight - 0.01f), 0.0f, 1.0f);
    mt_set(io.aux, CAPTURE_HARD_MASK, x, y, sum > 0.0f ? mask : 0.0f);
}
MT_PASS(capture_contrast, capture_args)

/* The softened mask, except on fine detail, which softening would lose. */
MT_INLINE void capture_begin(mt_io io, const capture_args *a MT_UNUSED, int x, int y)
{
    const float hard = mt_at(io.aux, CAPTURE_HARD_MASK, x, y);
    const float soft = mt_at(io.aux, CAPTURE_MASK, x, y);
    const float mask = mt_mix(soft, hard, capture_logistic(10.0f * (hard - soft) - 5.0f));
    const float luminance = mt_at(io.aux, CAPTURE_LUMINANCE, x, y);
    mt_set(io.aux, CAPTURE_MASK, x, y, mask);
    mt_set(io.aux, CAPTURE_OBSERVED, x, y, mask > 0.0f ? luminance : 0.0f);
    mt_set(io.aux, CAPTURE_ESTIMATE, x, y, luminance);
}
MT_PASS(capture_begin, capture_args)

/* ---- The blur: `reach` is 2 or 3 with a->weights, or 4 with a radius for each pixel. ---- */

MT_INLINE void capture_radii(mt_io io, const capture_args *a, int x, int y)
{
    const float distance =
        mt_sqrt(mt_square((float)(x - a->centre_x)) + mt_square((float)(y - a->centre_y)));
    const float beyond = mt_max(distance * a->per_pixel - a->calm, 0.0f);
    const float sigma = mt_clamp(a->radius + a->boost * beyond * beyond, 0.1f, 2.55f);
    const float falloff = mt_exp2(-0.72134752f / (sigma * sigma));
    /* Powers of a negligible weight would be denormal, and slow. */
    const float q = falloff > 1e-4f ? falloff : 0.0f;
    const float q4 = mt_max(mt_square(q * q), 1e-9f), q8 = q4 * q4;
    mt_set(io.aux, CAPTURE_FALLOFF, x, y, q);
    mt_set(io.aux, CAPTURE_CENTRE, x, y, 1.0f / (1.0f + 2.0f * (q + q4 + q8 * q + q8 * q8)));
}
MT_PASS(capture_radii, capture_args)

MT_INLINE float capture_blur(mt_io io, const capture_args *a, int reach, int x, int y, int dx,
                             int dy)
{
    float taps[5] = {mt_at(io.in, 0, x, y)};
    MT_UNROLL
    for (int i = 1; i <= reach; i++)
        taps[i] = mt_at(io.in, 0, x - i * dx, y - i * dy) + mt_at(io.in, 0, x + i * dx, y + i * dy);
    if (reach == 4) {
        const float q = mt_at(io.aux, CAPTURE_FALLOFF, x, y), q3 = q * q * q, q5 = q3 * (q * q);
        const float outer = taps[2] + q5 * (taps[3] + q5 * (q * q) * taps[4]);
        return mt_at(io.aux, CAPTURE_CENTRE, x, y) * (taps[0] + q * (taps[1] + q3 * outer));
    }
    float sum = a->weights[0] * taps[0];
    MT_UNROLL
    for (int i = 1; i < 4; i++)
        if (i <= reach)
            sum += a->weights[i] * taps[i];
    return sum;
}

MT_INLINE void capture_down(mt_io io, const capture_args *a, int reach, int x, int y)
{
    mt_set(io.out, 0, x, y, capture_blur(io, a, reach, x, y, 0, 1));
}

MT_INLINE void capture_compare(mt_io io, const capture_args *a, int reach, int x, int y)
{
    const float blurred = mt_max(capture_blur(io, a, reach, x, y, 1, 0), CAPTURE_DARKEST);
    mt_set(io.aux, CAPTURE_RATIO, x, y, mt_at(io.aux, CAPTURE_OBSERVED, x, y) / blurred);
}

MT_INLINE void capture_correct(mt_io io, const capture_args *a, int reach, int x, int y)
{
    const float blurred = capture_blur(io, a, reach, x, y, 1, 0);
    const float factor = mt_at(io.aux, CAPTURE_OBSERVED, x, y) > 0.0f ? blurred : 1.0f;
    mt_set(io.aux, CAPTURE_ESTIMATE, x, y, factor * mt_at(io.aux, CAPTURE_ESTIMATE, x, y));
}

#define CAPTURE_STEP_WITH(step, reach)                                           \
    MT_INLINE void step##_##reach(mt_io io, const capture_args *a, int x, int y) \
    {                                                                            \
        step(io, a, reach, x, y);                                                \
    }                                                                            \
    MT_PASS(step##_##reach, capture_args)
#define CAPTURE_STEPS_WITH(reach)             \
    CAPTURE_STEP_WITH(capture_down, reach)    \
    CAPTURE_STEP_WITH(capture_compare, reach) \
    CAPTURE_STEP_WITH(capture_correct, reach)

CAPTURE_STEPS_WITH(2)
CAPTURE_STEPS_WITH(3)
CAPTURE_STEPS_WITH(4)

MT_INLINE void capture_apply(mt_io io, const capture_args *a MT_UNUSED, int x, int y)
{
    const float luminance = mt_at(io.aux, CAPTURE_LUMINANCE, x, y);
    const float mask = mt_at(io.aux, CAPTURE_MASK, x, y);
    const float sharp = mt_mix(luminance, mt_at(io.aux, CAPTURE_ESTIMATE, x, y), mask);
    const float factor = sharp / mt_max(luminance, CAPTURE_DARKEST);
    mt_rgb_set(io.out, x, y, mt_scale(mt_rgb_at(io.in, x, y), mask > 0.0f ? factor : 1.0f));
}
MT_PASS(capture_apply, capture_args)
