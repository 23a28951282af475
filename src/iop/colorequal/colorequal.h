/* The colour equaliser, by Aurélien Pierre and Hanno Schwalm: changes of hue, saturation and
 * brightness by hue, in UCS. Hue is noisy, so a guided filter first smooths the chromaticity, and
 * another then smooths the changes along it. */
#pragma once

#include "kernels/detail.h"
#include "kernels/pass.h"
#include "kernels/ucs.h"

/* The planes at work. The first four are also the first moments of a filter. */
enum {
    EQUAL_U,
    EQUAL_V,
    EQUAL_SATURATE, /* a factor */
    EQUAL_BRIGHTEN, /* an addition */
    EQUAL_HUE,
    EQUAL_CHROMA,
    EQUAL_BRIGHTNESS, /* at first the lightness */
    EQUAL_VIVIDNESS,  /* the saturation of HSV */
    EQUAL_EDGE,       /* its gradient */
    EQUAL_PLANES
};

/* A filter's moments end with these, and its fit has two planes as (per u, per v, constant). */
enum {
    EQUAL_SPREAD = 3, /* uu, uv and vv */
    EQUAL_CHROMA_MOMENTS = 2 + EQUAL_SPREAD,
    EQUAL_CHANGE_MOMENTS = 4 + EQUAL_SPREAD + 4,
    EQUAL_FIT = 6,
};

typedef struct {
    mt_mat3 to_xyz, from_xyz;
    float white;
    float steepness, saturate_from, brighten_from; /* of the effect, over the vividness */
    float edge_gain;
} equal_args;

MT_INLINE mt_vec2 equal_uv(mt_image planes, int x, int y)
{
    return mt_vec2_of(mt_at(planes, EQUAL_U, x, y), mt_at(planes, EQUAL_V, x, y));
}

MT_INLINE void equal_enter(mt_io io, const equal_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_clamp(mt_rgb_at(io.in, x, y), -1e9f, 1e9f);
    const mt_rgb xyz = mt_apply(&a->to_xyz, p);
    const mt_vec2 uv = mt_ucs_uv(xyz);
    const float top = mt_greatest(p), span = top - mt_least(p), vividness = span / top;
    mt_set(io.out, EQUAL_U, x, y, uv.x);
    mt_set(io.out, EQUAL_V, x, y, uv.y);
    mt_set(io.out, EQUAL_BRIGHTNESS, x, y, mt_ucs_lightness(xyz.g));
    mt_set(io.out, EQUAL_VIVIDNESS, x, y,
           mt_min(top, span) > 0x1p-16f ? mt_min(vividness, 1e3f) : 0.0f);
}
MT_PASS(equal_enter, equal_args)

/* `aux` has the curves of hue, saturation and brightness. */
MT_INLINE void equal_look_up(mt_io io, const equal_args *a, int x, int y)
{
    const mt_hcb colour =
        mt_ucs_to_hcb(mt_at(io.out, EQUAL_BRIGHTNESS, x, y), equal_uv(io.out, x, y), a->white);
    const float share = colour.chroma > 0x1p-16f ? 1.0f : 0.0f;
    const float saturation = colour.chroma / mt_max(colour.brightness, 1e-12f);
    mt_set(io.out, EQUAL_HUE, x, y, colour.hue + share * mt_even_lookup(io.aux, 0, colour.hue));
    mt_set(io.out, EQUAL_CHROMA, x, y, colour.chroma);
    mt_set(io.out, EQUAL_BRIGHTNESS, x, y, colour.brightness);
    mt_set(io.out, EQUAL_SATURATE, x, y,
           mt_mix(1.0f, mt_even_lookup(io.aux, 1, colour.hue), share));
    mt_set(io.out, EQUAL_BRIGHTEN, x, y,
           share * saturation * (mt_even_lookup(io.aux, 2, colour.hue) - 1.0f));
}
MT_PASS(equal_look_up, equal_args)

/* `aux` is the gamut. */
MT_INLINE void equal_change(mt_io io, const equal_args *a, int x, int y)
{
    const float saturate = mt_max(2.0f * mt_at(io.in, EQUAL_SATURATE, x, y) - 1.0f, 0.0f);
    const float brighten = mt_max(1.0f + 8.0f * mt_at(io.in, EQUAL_BRIGHTEN, x, y), 0.0f);
    const float hue = mt_at(io.in, EQUAL_HUE, x, y);
    const mt_hcb colour = {hue - mt_round(hue - 0.5f),
                           mt_at(io.in, EQUAL_CHROMA, x, y) * saturate * brighten,
                           mt_at(io.in, EQUAL_BRIGHTNESS, x, y) * brighten};
    mt_rgb_set(io.out, x, y, mt_hcb_pack(mt_hcb_fit(colour, io.aux, a->white)));
}
MT_PASS(equal_change, equal_args)

MT_INLINE mt_rgb equal_leave(mt_rgb p, const equal_args *a)
{
    return mt_apply(&a->from_xyz, mt_hcb_to_xyz(mt_hcb_unpack(p), a->white));
}
MT_FORMULA_PASS(equal_leave, equal_args)

/* ---- The filters ---- */

MT_INLINE void equal_set_three(mt_image planes, int first, int x, int y, float a, float b, float c)
{
    mt_set(planes, first, x, y, a);
    mt_set(planes, first + 1, x, y, b);
    mt_set(planes, first + 2, x, y, c);
}

MT_INLINE void equal_chroma_moments(mt_io io, const equal_args *a MT_UNUSED, int x, int y)
{
    const mt_vec2 uv = equal_uv(io.in, x, y);
    equal_set_three(io.in, 2, x, y, uv.x * uv.x, uv.x * uv.y, uv.y * uv.y);
}
MT_PASS(equal_chroma_moments, equal_args)

MT_INLINE void equal_change_moments(mt_io io, const equal_args *a MT_UNUSED, int x, int y)
{
    const mt_vec2 uv = equal_uv(io.in, x, y);
    const float saturate = mt_at(io.in, EQUAL_SATURATE, x, y);
    const float brighten = mt_at(io.in, EQUAL_BRIGHTEN, x, y);
    equal_set_three(io.in, 4, x, y, uv.x * uv.x, uv.x * uv.y, uv.y * uv.y);
    mt_set(io.in, 7, x, y, uv.x * saturate);
    mt_set(io.in, 8, x, y, uv.y * saturate);
    mt_set(io.in, 9, x, y, uv.x * brighten);
    mt_set(io.in, 10, x, y, uv.y * brighten);
}
MT_PASS(equal_change_moments, equal_args)

/* Fits a plane over u and v to a value whose mean is in the plane `value`. `spread` is the plane of
 * uu, and `products` that of the value times u. */
MT_INLINE void equal_regress(mt_io io, int value, int spread, int products, float epsilon,
                             int result, int x, int y)
{
    const mt_vec2 uv = equal_uv(io.in, x, y);
    const float mean = mt_at(io.in, value, x, y);
    const float uu = mt_at(io.in, spread, x, y) - uv.x * uv.x + epsilon;
    const float cross = mt_at(io.in, spread + 1, x, y) - uv.x * uv.y;
    const float vv = mt_at(io.in, spread + 2, x, y) - uv.y * uv.y + epsilon;
    const float with_u = mt_at(io.in, products, x, y) - uv.x * mean;
    const float with_v = mt_at(io.in, products + 1, x, y) - uv.y * mean;
    const float determinant = uu * vv - cross * cross, reciprocal = 1.0f / determinant;
    const float scale = mt_abs(determinant) > 0x1p-21f ? reciprocal : 0.0f;
    const float per_u = (with_u * vv - with_v * cross) * scale;
    const float per_v = (with_v * uu - with_u * cross) * scale;
    equal_set_three(io.out, result, x, y, per_u, per_v, mean - per_u * uv.x - per_v * uv.y);
}

MT_INLINE void equal_fit_chroma(mt_io io, const equal_args *a MT_UNUSED, int x, int y)
{
    equal_regress(io, EQUAL_U, 2, 2, 1e-5f, 0, x, y);
    equal_regress(io, EQUAL_V, 2, 3, 1e-5f, 3, x, y);
}
MT_PASS(equal_fit_chroma, equal_args)

MT_INLINE void equal_fit_changes(mt_io io, const equal_args *a MT_UNUSED, int x, int y)
{
    equal_regress(io, EQUAL_SATURATE, 4, 7, 1e-6f, 0, x, y);
    equal_regress(io, EQUAL_BRIGHTEN, 4, 9, 1e-6f, 3, x, y);
}
MT_PASS(equal_fit_changes, equal_args)

/* In the next steps `in` is the fit, `aux` has its guide, and `out` is the planes at work. */
MT_INLINE float equal_fitted(mt_io io, int first, mt_vec2 uv, int x, int y)
{
    return mt_at(io.in, first, x, y) * uv.x + mt_at(io.in, first + 1, x, y) * uv.y +
           mt_at(io.in, first + 2, x, y);
}

MT_INLINE float equal_effect(mt_io io, const equal_args *a, float from, int x, int y)
{
    const float lack = mt_clamp(from - mt_at(io.out, EQUAL_VIVIDNESS, x, y), -1.0f, 1.0f);
    return 1.0f / (1.0f + mt_exp(a->steepness * lack));
}

MT_INLINE void equal_smooth_chroma(mt_io io, const equal_args *a, int x, int y)
{
    const mt_vec2 uv = equal_uv(io.aux, x, y);
    const float effect = equal_effect(io, a, a->saturate_from, x, y);
    mt_set(io.out, EQUAL_U, x, y, mt_mix(uv.x, equal_fitted(io, 0, uv, x, y), effect));
    mt_set(io.out, EQUAL_V, x, y, mt_mix(uv.y, equal_fitted(io, 3, uv, x, y), effect));
}
MT_PASS(equal_smooth_chroma, equal_args)

/* Brightening fades at edges of the vividness, where it would leave a halo. */
MT_INLINE void equal_smooth_changes(mt_io io, const equal_args *a, int x, int y)
{
    const mt_vec2 uv = equal_uv(io.aux, x, y);
    const float calm = 1.0f - mt_clamp(mt_at(io.out, EQUAL_EDGE, x, y), 0.0f, 1.0f);
    mt_set(
        io.out, EQUAL_SATURATE, x, y,
        mt_mix(1.0f, equal_fitted(io, 0, uv, x, y), equal_effect(io, a, a->saturate_from, x, y)));
    mt_set(io.out, EQUAL_BRIGHTEN, x, y,
           calm * equal_effect(io, a, a->brighten_from, x, y) * equal_fitted(io, 3, uv, x, y));
}
MT_PASS(equal_smooth_changes, equal_args)

/* From the vividness in `in`, to the one plane of `out`. */
MT_INLINE void equal_edges(mt_io io, const equal_args *a, int x, int y)
{
    const float gradient = mt_hypot(mt_scharr(io.in, x, y, 1, 0), mt_scharr(io.in, x, y, 0, 1));
    mt_set(io.out, 0, x, y, a->edge_gain * mt_square(mt_max(gradient - 0.02f, 0.0f)));
}
MT_PASS(equal_edges, equal_args)
