/* The two steps of the channel mixer. */
#pragma once

#include "kernels/hsl.h"
#include "kernels/pass.h"

typedef struct {
    float low, high;
} channelmixer_bounds;

typedef struct {
    mt_mat3 hsl;
    /* Version 1 bounds only red's part of a mix. Version 2 bounds the mix, and the colour. */
    channelmixer_bounds of_red, of_all;
    mt_mat3 channels;
    float most;
} channelmixer_args;

MT_INLINE float channelmixer_mix(mt_rgb p, mt_rgb shares, const channelmixer_args *a)
{
    const float red = mt_clamp(shares.r * p.r, a->of_red.low, a->of_red.high);
    return mt_clamp(red + shares.g * p.g + shares.b * p.b, a->of_all.low, a->of_all.high);
}

/* A channel of a pure colour, by the sixths of a turn since it began to rise. A hue outside 0 to 1
 * does not wrap around, so this goes on falling below 0. */
MT_INLINE float channelmixer_ramp(float sixths)
{
    return mt_min(sixths, mt_clamp(4.0f - sixths, 0.0f, 1.0f));
}

MT_INLINE mt_rgb channelmixer_colour(float hue, float saturation, float lightness)
{
    const float sixths = 6.0f * hue, reach = saturation * mt_min(lightness, 1.0f - lightness);
    const mt_rgb pure = mt_rgb_of(channelmixer_ramp(sixths + (sixths < 4.0f ? 2.0f : -4.0f)),
                                  channelmixer_ramp(sixths),
                                  channelmixer_ramp(sixths + (sixths > 2.0f ? -2.0f : 4.0f)));
    return mt_rgb_add(mt_grey(lightness - reach), mt_scale(pure, 2.0f * reach));
}

/* A mix of 0 replaces nothing. */
MT_INLINE mt_rgb channelmixer_hsl(mt_rgb p, const channelmixer_args *a)
{
    const mt_rgb mix = mt_rgb_of(channelmixer_mix(p, a->hsl.r, a), channelmixer_mix(p, a->hsl.g, a),
                                 channelmixer_mix(p, a->hsl.b, a));
    const mt_rgb bounded = mt_rgb_clamp(p, a->of_all.low, a->of_all.high);
    const float sum = mt_greatest(bounded) + mt_least(bounded);
    const mt_rgb own =
        mt_hexagon_place(bounded, mt_max(mt_min(sum, 2.0f - sum), 0x1p-16f), 0.5f * sum);
    const mt_rgb colour =
        channelmixer_colour(mix.r != 0.0f ? mix.r : own.r, mix.g != 0.0f ? mix.g : own.g,
                            mix.b != 0.0f ? mix.b : own.b);
    return mt_rgb_select(mt_abs(mix.r) + mt_abs(mix.g) + mt_abs(mix.b) > 0.0f, colour, p);
}
MT_FORMULA_PASS(channelmixer_hsl, channelmixer_args)

MT_INLINE mt_rgb channelmixer_channels(mt_rgb p, const channelmixer_args *a)
{
    return mt_rgb_clamp(mt_apply(&a->channels, p), 0.0f, a->most);
}
MT_FORMULA_PASS(channelmixer_channels, channelmixer_args)
