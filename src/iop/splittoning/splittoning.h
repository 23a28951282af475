/* A pixel is mixed with a colour that has its own lightness in HSL. */
#pragma once

#include "kernels/hsl.h"
#include "kernels/pass.h"

typedef struct {
    mt_rgb shadows, highlights; /* the channels' offsets from grey, in the room to black or white */
    float shadows_end, highlights_start;
} splittoning_args;

/* Only what is toned is clipped. */
MT_INLINE mt_rgb splittoning(mt_rgb p, const splittoning_args *a)
{
    const float lightness = 0.5f * (mt_greatest(p) + mt_least(p));
    const float below = a->shadows_end - lightness, above = lightness - a->highlights_start;
    const mt_rgb tint = mt_rgb_select(below > 0.0f, a->shadows, a->highlights);
    const float depth = below > 0.0f ? below : above;
    const mt_rgb tone =
        mt_rgb_add(mt_grey(lightness), mt_scale(tint, mt_min(lightness, 1.0f - lightness)));
    const mt_rgb toned = mt_rgb_clamp(mt_rgb_mix(p, tone, mt_min(2.0f * depth, 1.0f)), 0.0f, 1.0f);
    return mt_rgb_select(depth > 0.0f, toned, p);
}
MT_FORMULA_PASS(splittoning, splittoning_args)
