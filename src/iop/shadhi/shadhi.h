/* Shadows and highlights: the blurred, inverted lightness is laid over the picture in the
 * "overlay" mode, several times for a strong setting. */
#pragma once

#include "kernels/pass.h"

/* Here L* runs to 1. */
typedef struct {
    float opacity;
    float mask_gain, mask_offset; /* from the inverted blur to the share of that opacity */
    float direction;              /* 1 brightens what was blurred dark, and -1 does the opposite */
    float saturating;             /* the share of the colour that follows L*, against 1 - L* */
    float least;                  /* of a divisor */
    float entry_low, entry_high, layer_low, layer_high;
    mt_rgb low, high;
} shadhi_args;

MT_INLINE float shadhi_whiten(float value, float white)
{
    const float divided = value / white;
    return value > 0.0f ? divided : value;
}

/* `aux` turns from the blur into the layer. */
MT_INLINE void shadhi_begin(mt_io io, const float *white, int x, int y)
{
    const mt_rgb lab = mt_rgb_at(io.in, x, y);
    mt_rgb_set(io.out, x, y, mt_rgb_of(shadhi_whiten(0.01f * lab.r, *white), lab.g, lab.b));
    mt_set(io.aux, 0, x, y, shadhi_whiten(1.0f - 0.01f * mt_at(io.aux, 0, x, y), *white));
}
MT_PASS(shadhi_begin, float)

MT_INLINE float shadhi_divisor(float value, float least)
{
    const float size = mt_max(mt_abs(value), least);
    return value < 0.0f ? -size : size;
}

MT_INLINE void shadhi_overlay(mt_io io, const shadhi_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.out, x, y);
    const float inverted = mt_at(io.aux, 0, x, y),
                before = mt_clamp(p.r, a->entry_low, a->entry_high);
    const float share = a->opacity * mt_clamp(inverted * a->mask_gain + a->mask_offset, 0.0f, 1.0f);
    const float swing = (inverted - 0.5f) * a->direction;
    const float layer =
        mt_clamp(0.5f + (before > 1.0f ? -swing : swing), a->layer_low, a->layer_high);
    const float screened = 1.0f - 2.0f * (1.0f - before) * (1.0f - layer),
                multiplied = 2.0f * before * layer;
    const float after =
        mt_clamp(mt_mix(before, before > 0.5f ? screened : multiplied, share), a->low.r, a->high.r);

    const float colour = mt_mix((1.0f - after) / shadhi_divisor(1.0f - before, a->least),
                                after / shadhi_divisor(before, a->least), a->saturating);
    const float gain = mt_mix(1.0f, colour, share);
    mt_rgb_set(io.out, x, y,
               mt_rgb_of(after, mt_clamp(p.g * gain, a->low.g, a->high.g),
                         mt_clamp(p.b * gain, a->low.b, a->high.b)));
}
MT_PASS(shadhi_overlay, shadhi_args)
