/* Blend modes. The lower layer `a` is `in`, the upper layer `b` is `out` and gets the result, and
 * the mask is `aux`. */
#pragma once

#include "../angle.h"
#include "../hsl.h"
#include "../pass.h"

/* ---- One channel at a time ---- */

enum {
    BLEND_NORMAL,
    BLEND_LIGHTEN,
    BLEND_DARKEN,
    BLEND_MULTIPLY,
    BLEND_AVERAGE,
    BLEND_ADD,
    BLEND_LINEAR_BURN,
    BLEND_DIFFERENCE,
    BLEND_SUBTRACT,
    BLEND_SUBTRACT_INVERSE,
    BLEND_DIVIDE,
    BLEND_DIVIDE_INVERSE,
    BLEND_GEOMETRIC_MEAN,
    BLEND_HARMONIC_MEAN,
    /* These take layers from 0 to 1. */
    BLEND_SCREEN,
    /* And these also square the mask. */
    BLEND_OVERLAY,
    BLEND_SOFT_LIGHT,
    BLEND_HARD_LIGHT,
    BLEND_VIVID_LIGHT,
    BLEND_LINEAR_LIGHT,
    BLEND_PIN_LIGHT,
    BLEND_FORMULAS
};

typedef struct {
    int formula;
    float unit, inverse_unit;               /* the stored value that counts as 1 */
    float layer_low, layer_high, low, high; /* the bounds of the layers, and of the result */
    float zero;                             /* the result for no difference */
    float fulcrum;
    float strength; /* 0 keeps the lower layer */
} blend_channel_args;

MT_INLINE float blend_contrast(float a, float b, float decider)
{
    const float light = 1.0f - 2.0f * (1.0f - a) * (1.0f - b);
    return decider > 0.5f ? light : 2.0f * a * b;
}

MT_INLINE float blend_vivid(float a, float b)
{
    const float dodged = a / (2.0f * (1.0f - b)), burnt = 1.0f - (1.0f - a) / (2.0f * b);
    const float light = b >= 1.0f ? 1.0f : dodged, dark = b <= 0.0f ? 0.0f : burnt;
    return b > 0.5f ? light : dark;
}

MT_INLINE float blend_formula(int formula, const blend_channel_args *args, float a, float b)
{
    const float p = args->fulcrum;
    switch (formula) {
    case BLEND_LIGHTEN:
        return mt_max(a, b);
    case BLEND_DARKEN:
        return mt_min(a, b);
    case BLEND_MULTIPLY:
        return a * b * p;
    case BLEND_AVERAGE:
        return 0.5f * (a + b);
    case BLEND_ADD:
        return a + p * b;
    case BLEND_LINEAR_BURN:
        return a + b - 1.0f;
    case BLEND_DIFFERENCE:
        return mt_abs(a - b) + args->zero;
    case BLEND_SUBTRACT:
        return mt_max(a - p * b, 0.0f);
    case BLEND_SUBTRACT_INVERSE:
        return mt_max(b - p * a, 0.0f);
    case BLEND_DIVIDE:
        return a / mt_max(p * b, 1e-6f);
    case BLEND_DIVIDE_INVERSE:
        return b / mt_max(p * a, 1e-6f);
    case BLEND_GEOMETRIC_MEAN:
        return mt_sqrt(mt_max(a * b, 0.0f));
    case BLEND_HARMONIC_MEAN:
        return 2.0f * a * b / (mt_max(a, 5e-7f) + mt_max(b, 5e-7f));
    case BLEND_SCREEN:
        return 1.0f - (1.0f - a) * (1.0f - b);
    case BLEND_OVERLAY:
        return blend_contrast(a, b, a);
    case BLEND_SOFT_LIGHT:
        return a + (b - 0.5f) * (b > 0.5f ? 1.0f - a : a);
    case BLEND_HARD_LIGHT:
        return blend_contrast(a, b, b);
    case BLEND_VIVID_LIGHT:
        return blend_vivid(a, b);
    case BLEND_LINEAR_LIGHT:
        return a + 2.0f * b - 1.0f;
    case BLEND_PIN_LIGHT:
        return mt_clamp(a, 2.0f * b - 1.0f, 2.0f * b);
    default:
        return p * b;
    }
}

/* The CPU has a loop for each constant `formula`. */
MT_INLINE void blend_channel_by(int formula, mt_io io, const blend_channel_args *args, int x, int y)
{
    const float a =
        mt_clamp(mt_at(io.in, 0, x, y) * args->inverse_unit, args->layer_low, args->layer_high);
    const float b =
        mt_clamp(mt_at(io.out, 0, x, y) * args->inverse_unit, args->layer_low, args->layer_high);
    const float mask = mt_at(io.aux, 0, x, y) * args->strength;
    const float share = formula >= BLEND_OVERLAY ? mask * mask : mask;
    const float mixed = a * (1.0f - share) + blend_formula(formula, args, a, b) * share;
    mt_set(io.out, 0, x, y, mt_clamp(mixed, args->low, args->high) * args->unit);
}

MT_INLINE void blend_channel(mt_io io, const blend_channel_args *args, int x, int y)
{
    blend_channel_by(args->formula, io, args, x, y);
}
MT_PASS(blend_channel, blend_channel_args)

/* ---- Whole colours ---- */

/* How far the mask takes each coordinate from the lower layer to the upper. Lightness is also
 * taken by `given`, whatever the mask. */
typedef struct {
    float hue, chroma, lightness, given;
} blend_shares;

MT_INLINE mt_rgb blend_cylinders(mt_rgb a, mt_rgb b, const blend_shares *shares, float mask)
{
    const float turn = (b.r - a.r) - mt_round(b.r - a.r);
    return mt_rgb_of(mt_wrap_hue(a.r + turn * shares->hue * mask),
                     mt_mix(a.g, b.g, shares->chroma * mask),
                     mt_mix(a.b, b.b, shares->lightness * mask + shares->given));
}

MT_INLINE void blend_hsl(mt_io io, const blend_shares *shares, int x, int y)
{
    const mt_rgb a = mt_rgb_to_hsl(mt_rgb_clamp(mt_rgb_at(io.in, x, y), 0.0f, 1.0f));
    const mt_rgb b = mt_rgb_to_hsl(mt_rgb_clamp(mt_rgb_at(io.out, x, y), 0.0f, 1.0f));
    const mt_rgb mixed = mt_hsl_to_rgb(blend_cylinders(a, b, shares, mt_at(io.aux, 0, x, y)));
    mt_rgb_set(io.out, x, y, mt_rgb_clamp(mixed, 0.0f, 1.0f));
}
MT_PASS(blend_hsl, blend_shares)

/* Hue and saturation mix as a point in the plane. */
MT_INLINE void blend_hsv(mt_io io, const blend_shares *shares, int x, int y)
{
    const mt_rgb a = mt_rgb_to_hsv(mt_rgb_at(io.in, x, y));
    const mt_rgb b = mt_rgb_to_hsv(mt_rgb_at(io.out, x, y));
    const mt_vec2 from = mt_unit_vector(a.r), to = mt_unit_vector(b.r);
    const float mask = mt_at(io.aux, 0, x, y);
    const float u = mt_mix(a.g * from.x, b.g * to.x, shares->chroma * mask);
    const float v = mt_mix(a.g * from.y, b.g * to.y, shares->chroma * mask);
    const float value = mt_mix(a.b, b.b, shares->lightness * mask);
    mt_rgb_set(io.out, x, y, mt_hsv_to_rgb(mt_rgb_of(mt_angle(u, v), mt_hypot(u, v), value)));
}
MT_PASS(blend_hsv, blend_shares)

/* The direction of one layer's colour, with the length of the other's. */
MT_INLINE void blend_norms(mt_io io, const blend_shares *shares, int x, int y)
{
    const mt_rgb a = mt_rgb_at(io.in, x, y), b = mt_rgb_at(io.out, x, y);
    const float ratio = mt_max(mt_length(b), 1e-6f) / mt_max(mt_length(a), 1e-6f);
    const float of_a = shares->lightness * ratio, of_b = shares->chroma / ratio;
    const mt_rgb goal = {of_a * a.r + of_b * b.r, of_a * a.g + of_b * b.g, of_a * a.b + of_b * b.b};
    mt_rgb_set(io.out, x, y, mt_rgb_mix(a, goal, mt_at(io.aux, 0, x, y)));
}
MT_PASS(blend_norms, blend_shares)

/* ---- Lab ---- */

MT_INLINE float blend_bound_ab(float value)
{
    return mt_clamp(value, -128.0f, 128.0f);
}

MT_INLINE mt_rgb blend_lab_to_hcl(mt_rgb lab)
{
    const float a = blend_bound_ab(lab.g), b = blend_bound_ab(lab.b);
    return mt_rgb_of(mt_angle(a, b), mt_hypot(a, b), mt_clamp(lab.r, 0.0f, 100.0f));
}

MT_INLINE void blend_lch(mt_io io, const blend_shares *shares, int x, int y)
{
    const mt_rgb mixed =
        blend_cylinders(blend_lab_to_hcl(mt_rgb_at(io.in, x, y)),
                        blend_lab_to_hcl(mt_rgb_at(io.out, x, y)), shares, mt_at(io.aux, 0, x, y));
    const mt_vec2 hue = mt_unit_vector(mixed.r);
    mt_rgb_set(
        io.out, x, y,
        mt_rgb_of(mixed.b, blend_bound_ab(mixed.g * hue.x), blend_bound_ab(mixed.g * hue.y)));
}
MT_PASS(blend_lch, blend_shares)

/* For a and b, once L is blended. They move towards the layers' sum times `gain`: by the mask or
 * its square, and then in proportion to the new L; or else by the change of L. */
typedef struct {
    float gain, by_mask, by_square, by_change;
} blend_following;

MT_INLINE void blend_follow_lightness(mt_io io, const blend_following *f, int x, int y)
{
    const mt_rgb a = mt_rgb_at(io.in, x, y), b = mt_rgb_at(io.out, x, y);
    const float mask = mt_at(io.aux, 0, x, y);
    const float share =
        mask * (f->by_mask + f->by_square * mask) + f->by_change * 0.01f * mt_abs(b.r - a.r);
    const float gain = f->gain * mt_mix(b.r / mt_max(a.r, 1.0f), 1.0f, f->by_change);
    mt_set(io.out, 1, x, y, blend_bound_ab(mt_mix(a.g, gain * (a.g + b.g), share)));
    mt_set(io.out, 2, x, y, blend_bound_ab(mt_mix(a.b, gain * (a.b + b.b), share)));
}
MT_PASS(blend_follow_lightness, blend_following)

/* A grey of the largest difference, each as a share of its channel's range. */
MT_INLINE void blend_lab_difference(mt_io io, const blend_shares *shares MT_UNUSED, int x, int y)
{
    const mt_rgb a = mt_rgb_at(io.in, x, y), b = mt_rgb_at(io.out, x, y);
    const float colour = mt_max(mt_abs(a.g - b.g), mt_abs(a.b - b.b)) * (100.0f / 256.0f);
    const float mixed = mt_mix(a.r, mt_max(mt_abs(a.r - b.r), colour), mt_at(io.aux, 0, x, y));
    mt_rgb_set(io.out, x, y, mt_rgb_of(mt_clamp(mixed, 0.0f, 100.0f), 0.0f, 0.0f));
}
MT_PASS(blend_lab_difference, blend_shares)

/* Where the mask is 0, the very bits of the input, as in a tile that the module has skipped. */
MT_INLINE void blend_spare(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const float before = mt_at(io.in, 0, x, y), after = mt_at(io.out, 0, x, y);
    mt_set(io.out, 0, x, y, mt_at(io.aux, 0, x, y) > 0.0f ? after : before);
}
MT_PASS(blend_spare, int)
