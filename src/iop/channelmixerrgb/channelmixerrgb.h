/* Colour calibration, by Aurelien Pierre: chromatic adaptation and a channel mixer, gamut
 * compression towards white, and then colourfulness and brightness by channel. The mixing space
 * is that of the adaptation: cone responses, XYZ or the working RGB. */
#pragma once

#include "kernels/pass.h"

#define CALIBRATION_TINY 0x1p-16f

typedef struct {
    float least; /* 0 if negative values are clipped after each stage */
    /* With the full Bradford transform, `first` gives cone responses over the illuminant's and
     * `second` goes on to XYZ. Otherwise `first` goes all the way. */
    mt_mat3 first, second;
    int is_full_bradford;
    mt_rgb luminance;
    float blue_power;

    float compression; /* the exponent */
    float least_kept;  /* of the chroma: 0, or 1 for no compression */
    mt_mat3 xyz_to_mixing;

    int version, adjusts_colour;
    mt_rgb saturation, lightness;

    mt_mat3 mixing_to_xyz, xyz_to_work; /* for grey, the weights and the identity */
    float least_xyz;
} calibration_args;

MT_INLINE mt_rgb calibration_adapt(mt_rgb p, const calibration_args *a)
{
    return mt_apply(&a->first, mt_rgb_max(p, a->least));
}

/* Bradford's original transform bends the blue response, relative to luminance. */
MT_INLINE mt_rgb calibration_adapt_full(mt_rgb p, const calibration_args *a)
{
    const float y = mt_dot(a->luminance, mt_rgb_max(p, a->least));
    const float scale = (y > CALIBRATION_TINY ? y : 0.0f) + CALIBRATION_TINY;
    const mt_rgb cones = calibration_adapt(p, a);
    const float bent = scale * mt_pow(cones.b / scale, a->blue_power);
    return mt_apply(&a->second, mt_rgb_of(cones.r, cones.g, cones.b > 0.0f ? bent : cones.b));
}

/* In u'v', a colour moves towards D50 by a share that grows with its luminance and chroma. */
MT_INLINE mt_rgb calibration_compress(mt_rgb unclipped, const calibration_args *a)
{
    const float white_u = 0.20915915f, white_v = 0.48807532f;
    const mt_rgb xyz = mt_rgb_max(unclipped, a->least);
    const float luminance = xyz.g;
    const float to_uv = 1.0f / (xyz.r + 15.0f * xyz.g + 3.0f * xyz.b);
    const bool has_colour = mt_sum(xyz) > 0.0f;
    const float du = has_colour ? 4.0f * xyz.r * to_uv - white_u : 0.0f;
    const float dv = has_colour ? 9.0f * xyz.g * to_uv - white_v : 0.0f;

    const float pull = mt_pow(luminance * (du * du + dv * dv), a->compression);
    const float kept = mt_max(1.0f - pull, a->least_kept);
    const float u = white_u + kept * du, v = white_v + kept * dv;

    const float to_xy = 1.0f / (6.0f * u - 16.0f * v + 12.0f);
    const float x = mt_max(9.0f * u * to_xy, a->least);
    const float y = mt_max(4.0f * v * to_xy, CALIBRATION_TINY);
    const float z = mt_max(1.0f - x - y, 0.0f);
    const float scale = luminance / y;
    return mt_rgb_max(mt_apply(&a->xyz_to_mixing, mt_rgb_of(x * scale, luminance, z * scale)),
                      a->least);
}

MT_INLINE float calibration_desaturate(float ratio, float amount)
{
    return mt_max(ratio + (1.0f - ratio) * amount, mt_min(ratio, 0.0f));
}

/* A colour is split into a norm and ratios; the ratios move towards or away from 1. */
MT_INLINE mt_rgb calibration_adjust(mt_rgb p, const calibration_args *a)
{
    const float unit = a->version == 3 ? 0.57735027f : 1.0f; /* version 3 gives grey ratios of 1 */
    const float norm = mt_max(mt_length(p), CALIBRATION_TINY) * unit;
    const mt_rgb ratios = mt_scale(p, 1.0f / norm);
    const mt_rgb gaps = mt_rgb_of(mt_square(1.0f - ratios.r), mt_square(1.0f - ratios.g),
                                  mt_square(1.0f - ratios.b));
    const float by_gaps = mt_dot(gaps, a->saturation);
    const float by_ratios = mt_dot(ratios, a->saturation) * (1.0f / 3.0f);
    const float amount = a->version == 1 ? by_gaps : by_ratios;
    const mt_rgb moved = mt_rgb_of(calibration_desaturate(ratios.r, amount),
                                   calibration_desaturate(ratios.g, amount),
                                   calibration_desaturate(ratios.b, amount));

    const float growth = mt_max(mt_length(moved), CALIBRATION_TINY) * unit;
    const float brightness =
        mt_max(1.0f + mt_dot(p, a->lightness) / mt_max(mt_mean(p), CALIBRATION_TINY), 0.0f);
    return mt_rgb_max(mt_scale(moved, norm * brightness / (a->version == 3 ? growth : 1.0f)),
                      a->least);
}

MT_INLINE mt_rgb calibration_finish(mt_rgb p, const calibration_args *a)
{
    const mt_rgb xyz = mt_rgb_max(mt_apply(&a->mixing_to_xyz, p), a->least_xyz);
    return mt_rgb_max(mt_apply(&a->xyz_to_work, xyz), a->least);
}

/* All stages at once, as suits a device. The CPU is faster with a loop for each. */
MT_INLINE mt_rgb calibration(mt_rgb p, const calibration_args *a)
{
    p = a->is_full_bradford ? calibration_adapt_full(p, a) : calibration_adapt(p, a);
    p = calibration_compress(p, a);
    return calibration_finish(a->adjusts_colour ? calibration_adjust(p, a) : p, a);
}
MT_FORMULA_PASS(calibration, calibration_args)
