/* The stages of a colour balance, in their order. The middle one is the ASC's colour decision list.
 */
#pragma once

#include "kernels/lab.h"
#include "kernels/pass.h"

typedef struct {
    mt_mat3 from_xyz; /* with the input saturation */
    mt_rgb slope, offset, power;
    mt_mat3 saturation;
    float grey, contrast;
    mt_mat3 to_xyz;
} colorbalance_args;

MT_INLINE mt_rgb colorbalance_enter(mt_rgb p, const colorbalance_args *a)
{
    return mt_lab_to_rgb(p, &a->from_xyz);
}
MT_FORMULA_PASS(colorbalance_enter, colorbalance_args)

MT_INLINE float colorbalance_encode(float x)
{
    const float curved = 1.055f * mt_pow(x, 1.0f / 2.4f) - 0.055f;
    return x > 0.0031308f ? curved : 12.92f * x;
}

MT_INLINE float colorbalance_decode(float x)
{
    const float curved = mt_pow((x + 0.055f) * (1.0f / 1.055f), 2.4f);
    return x > 0.04045f ? curved : x * (1.0f / 12.92f);
}

MT_INLINE mt_rgb colorbalance_slope_offset(mt_rgb p, const colorbalance_args *a)
{
    return mt_rgb_pow(mt_rgb_add(mt_rgb_times(p, a->slope), a->offset), a->power);
}
MT_FORMULA_PASS(colorbalance_slope_offset, colorbalance_args)

/* The power also undoes the gamma of 2.2. */
MT_INLINE mt_rgb colorbalance_lift_gain(mt_rgb p, const colorbalance_args *a)
{
    return colorbalance_slope_offset(mt_rgb_pow(p, mt_grey(1.0f / 2.2f)), a);
}
MT_FORMULA_PASS(colorbalance_lift_gain, colorbalance_args)

MT_INLINE mt_rgb colorbalance_srgb(mt_rgb p, const colorbalance_args *a)
{
    const mt_rgb graded = colorbalance_slope_offset(
        mt_rgb_of(colorbalance_encode(p.r), colorbalance_encode(p.g), colorbalance_encode(p.b)), a);
    return mt_rgb_of(colorbalance_decode(graded.r), colorbalance_decode(graded.g),
                     colorbalance_decode(graded.b));
}
MT_FORMULA_PASS(colorbalance_srgb, colorbalance_args)

MT_INLINE mt_rgb colorbalance_saturate(mt_rgb p, const colorbalance_args *a)
{
    return mt_apply(&a->saturation, p);
}
MT_FORMULA_PASS(colorbalance_saturate, colorbalance_args)

MT_INLINE mt_rgb colorbalance_contrast(mt_rgb p, const colorbalance_args *a)
{
    return mt_scale(mt_rgb_pow(mt_scale(p, 1.0f / a->grey), mt_grey(a->contrast)), a->grey);
}
MT_FORMULA_PASS(colorbalance_contrast, colorbalance_args)

MT_INLINE mt_rgb colorbalance_leave(mt_rgb p, const colorbalance_args *a)
{
    return mt_rgb_to_lab(p, &a->to_xyz);
}
MT_FORMULA_PASS(colorbalance_leave, colorbalance_args)
