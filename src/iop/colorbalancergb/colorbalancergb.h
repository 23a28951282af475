/* Colour balance RGB, by Aurélien Pierre. The stages follow each other in `out`: linear changes in
 * Yrg and its grading RGB, and then perceptual ones in UCS or JzAzBz. Each is a loop of its own,
 * since one long chain of powers would leave the vector units waiting. */
#pragma once

#include "kernels/jzazbz.h"
#include "kernels/pass.h"
#include "kernels/ucs.h"
#include "kernels/yrg.h"

#define BALANCE_MASK_POWER 0.410120582f /* takes middle grey to a half */

/* The planes of `in`, which the first stage fills for the later ones. */
enum {
    BALANCE_SHADOWS,
    BALANCE_MIDTONES,
    BALANCE_HIGHLIGHTS,
};

typedef struct {
    float overall;
    mt_rgb zones; /* shadows, mid-tones and highlights */
} balance_gain;

typedef struct {
    mt_mat3 to_grading, grading_to_xyz, from_xyz;
    float mask_grey, shadows_fall, midtones_fall, highlights_fall;
    mt_vec2 hue_shift;
    float vibrance;
    balance_gain chroma, saturation, brilliance;
    mt_rgb offset, shadows, highlights, power;
    float white;                           /* the fulcrum of the power */
    float luminance_power, luminance_gain; /* the mid-tones' power and the contrast in one */
    float white_lightness;                 /* in UCS */
} balance_args;

MT_INLINE float balance_gain_at(const balance_gain *gain, mt_image masks, int x, int y)
{
    return 1.0f + gain->overall + mt_dot(gain->zones, mt_rgb_at(masks, x, y));
}

MT_INLINE void balance_masks(mt_io io, const balance_args *a, int x, int y)
{
    const mt_rgb p = mt_apply(&a->to_grading, mt_rgb_max(mt_rgb_at(io.out, x, y), 0.0f));
    const float offset = mt_pow(mt_dot(MT_YRG_LUMINANCE, p), BALANCE_MASK_POWER) - a->mask_grey;
    const float shadows = 1.0f / (1.0f + mt_exp(offset * a->shadows_fall));
    const float highlights = 1.0f / (1.0f + mt_exp(-offset * a->highlights_fall));
    const float bell = mt_exp(mt_max(-offset * offset * a->midtones_fall, -30.0f));
    mt_rgb_set(io.out, x, y, p);
    mt_rgb_set(io.in, x, y,
               mt_rgb_of(shadows, 8.0f * bell * mt_square((1.0f - shadows) * (1.0f - highlights)),
                         highlights));
}
MT_PASS(balance_masks, balance_args)

MT_INLINE void balance_grade(mt_io io, const balance_args *a, int x, int y)
{
    mt_ych colour = mt_grading_to_ych(mt_rgb_at(io.out, x, y));
    const float vibrance = a->vibrance * (1.0f - mt_pow(colour.chroma, mt_abs(a->vibrance)));
    colour.y = mt_max(colour.y, 0.0f);
    colour.hue = mt_turned(colour.hue, a->hue_shift);
    colour.chroma *= mt_max(balance_gain_at(&a->chroma, io.in, x, y) + vibrance, 0.0f);
    const mt_rgb slopes =
        mt_rgb_mix(mt_rgb_mix(mt_grey(1.0f), a->shadows, mt_at(io.in, BALANCE_SHADOWS, x, y)),
                   a->highlights, mt_at(io.in, BALANCE_HIGHLIGHTS, x, y));
    mt_rgb_set(
        io.out, x, y,
        mt_rgb_times(mt_rgb_add(mt_ych_to_grading(mt_ych_fit_grading(colour)), a->offset), slopes));
}
MT_PASS(balance_grade, balance_args)

MT_INLINE float balance_odd_power(float x, float power, float white)
{
    const float magnitude = white * mt_pow(mt_abs(x) * (1.0f / white), power);
    return x < 0.0f ? -magnitude : magnitude;
}

MT_INLINE mt_rgb balance_power(mt_rgb p, const balance_args *a)
{
    return mt_rgb_of(balance_odd_power(p.r, a->power.r, a->white),
                     balance_odd_power(p.g, a->power.g, a->white),
                     balance_odd_power(p.b, a->power.b, a->white));
}
MT_FORMULA_PASS(balance_power, balance_args)

/* Gives XYZ. */
MT_INLINE mt_rgb balance_contrast(mt_rgb p, const balance_args *a)
{
    const float gain = mt_pow(mt_dot(MT_YRG_LUMINANCE, p), a->luminance_power - 1.0f);
    return mt_scale(mt_apply(&a->grading_to_xyz, p), a->luminance_gain * gain);
}
MT_FORMULA_PASS(balance_contrast, balance_args)

/* ---- In UCS. `aux` is the gamut. ---- */

MT_INLINE mt_rgb balance_enter_ucs(mt_rgb xyz, const balance_args *a)
{
    return mt_hcb_pack(mt_ucs_to_hcb(mt_ucs_lightness(xyz.g), mt_ucs_uv(xyz), a->white_lightness));
}
MT_FORMULA_PASS(balance_enter_ucs, balance_args)

/* In the plane of chroma and brightness, brilliance moves a colour along its ray from black, and
 * saturation across it. Both are in units of the ray's length. */
MT_INLINE void balance_saturate_ucs(mt_io io, const balance_args *a, int x, int y)
{
    mt_hcb colour = mt_hcb_unpack(mt_rgb_at(io.out, x, y));
    const mt_vec2 ray = mt_vec2_of(colour.brightness, colour.chroma);
    const float sine = mt_max(ray.y / mt_hypot(ray.x, ray.y), 1e-12f);
    const float most = mt_sqrt(1.0f + sine * sine);
    const float wanted = sine * mt_max(balance_gain_at(&a->saturation, io.in, x, y), 0.0f);
    const float granted = mt_soft_clip(wanted, 0.5f * most, most);
    const float along = mt_sqrt(mt_max(most * most - granted * granted, 0.0f)) *
                        mt_max(balance_gain_at(&a->brilliance, io.in, x, y), 0.0f);
    const mt_vec2 moved = mt_turned(ray, mt_vec2_of(along, granted - sine));
    colour.brightness = mt_max(moved.x, 0.0f);
    colour.chroma = mt_max(moved.y, 0.0f);
    mt_rgb_set(io.out, x, y, mt_hcb_pack(colour));
}
MT_PASS(balance_saturate_ucs, balance_args)

MT_INLINE void balance_fit_ucs(mt_io io, const balance_args *a, int x, int y)
{
    const mt_hcb colour = mt_hcb_unpack(mt_rgb_at(io.out, x, y));
    mt_rgb_set(io.out, x, y, mt_hcb_pack(mt_hcb_fit(colour, io.aux, a->white_lightness)));
}
MT_PASS(balance_fit_ucs, balance_args)

MT_INLINE mt_rgb balance_leave_ucs(mt_rgb p, const balance_args *a)
{
    return mt_rgb_max(mt_apply(&a->from_xyz, mt_hcb_to_xyz(mt_hcb_unpack(p), a->white_lightness)),
                      0.0f);
}
MT_FORMULA_PASS(balance_leave_ucs, balance_args)

/* ---- In JzAzBz, which older edits use ---- */

MT_INLINE mt_rgb balance_enter_jz(mt_rgb xyz, const balance_args *a MT_UNUSED)
{
    return mt_xyz_to_jzazbz(xyz);
}
MT_FORMULA_PASS(balance_enter_jz, balance_args)

/* A colour meets the gamut half way between less chroma and more lightness. */
MT_INLINE void balance_saturate_jz(mt_io io, const balance_args *a, int x, int y)
{
    const mt_rgb jab = mt_rgb_at(io.out, x, y);
    const mt_vec2 ray = mt_vec2_of(jab.r, mt_hypot(jab.g, jab.b));
    const float tilt = MT_TURN * mt_angle(ray.x, ray.y), hue = mt_angle(jab.g, jab.b);
    const float across = mt_clamp(tilt * (balance_gain_at(&a->saturation, io.in, x, y) - 1.0f),
                                  -tilt, 0.25f * MT_TURN - tilt);
    const float along = mt_max(balance_gain_at(&a->brilliance, io.in, x, y), 0.0f);
    const mt_vec2 moved = mt_turned(ray, mt_vec2_of(along, across));
    const float j = mt_max(moved.x, 0.0f), c = mt_max(moved.y, 0.0f);

    const float most = mt_even_lookup(io.aux, 0, hue);
    const float ratio = mt_soft_clip(c / mt_max(j, MT_SMALLEST), 0.8f * most, most);
    const float lightness = 0.5f * (j + mt_max(c / mt_max(ratio, MT_SMALLEST), j));
    const mt_vec2 direction = mt_unit_vector(hue);
    const float cone_limit =
        mt_jz_intensity(lightness) / -mt_least(mt_jz_cone_offsets(direction.x, direction.y));
    const float chroma = mt_min(cone_limit, 0.5f * (c + j * ratio));
    mt_rgb_set(io.out, x, y, mt_rgb_of(lightness, chroma * direction.x, chroma * direction.y));
}
MT_PASS(balance_saturate_jz, balance_args)

MT_INLINE mt_rgb balance_leave_jz(mt_rgb jab, const balance_args *a)
{
    return mt_rgb_max(mt_apply(&a->from_xyz, mt_jzazbz_to_xyz(jab)), 0.0f);
}
MT_FORMULA_PASS(balance_leave_jz, balance_args)
