/* Hue, saturation, and lightness or value, in that order. A hue runs from 0 to 1. */
#pragma once

#include "rgb.h"

MT_INLINE float mt_wrap_hue(float hue)
{
    const float rest = hue - mt_round(hue);
    return rest < 0.0f ? rest + 1.0f : rest;
}

/* Hue and saturation, where the latter is the channels' spread over `widest`. */
MT_INLINE mt_rgb mt_hexagon_place(mt_rgb p, float widest, float level)
{
    const float top = mt_greatest(p), spread = top - mt_least(p);
    const float green_or_blue =
        p.g == top ? 2.0f * spread + (p.b - p.r) : 4.0f * spread + (p.r - p.g);
    const float sixths = (p.r == top ? p.g - p.b : green_or_blue) / spread;
    const float hue = mt_wrap_hue(sixths * (1.0f / 6.0f)), saturation = spread / widest;
    const bool has_colour = mt_min(mt_abs(top), spread) > 1e-6f;
    return mt_rgb_of(has_colour ? hue : 0.0f, has_colour ? saturation : 0.0f, level);
}

MT_INLINE mt_rgb mt_rgb_to_hsl(mt_rgb p)
{
    const float sum = mt_greatest(p) + mt_least(p);
    return mt_hexagon_place(p, mt_min(sum, 2.0f - sum), 0.5f * sum);
}

MT_INLINE mt_rgb mt_rgb_to_hsv(mt_rgb p)
{
    return mt_hexagon_place(p, mt_greatest(p), mt_greatest(p));
}

MT_INLINE mt_rgb mt_hexagon_colour(float hue, float least, float spread)
{
    const float sixths = 6.0f * hue;
    const mt_rgb pure =
        mt_rgb_clamp(mt_rgb_of(mt_abs(sixths - 3.0f) - 1.0f, 2.0f - mt_abs(sixths - 2.0f),
                               2.0f - mt_abs(sixths - 4.0f)),
                     0.0f, 1.0f);
    return mt_rgb_of(least + spread * pure.r, least + spread * pure.g, least + spread * pure.b);
}

MT_INLINE mt_rgb mt_hsl_to_rgb(mt_rgb hsl)
{
    const float half_spread = mt_min(hsl.b, 1.0f - hsl.b) * hsl.g;
    return mt_hexagon_colour(hsl.r, hsl.b - half_spread, 2.0f * half_spread);
}

MT_INLINE mt_rgb mt_hsv_to_rgb(mt_rgb hsv)
{
    return mt_hexagon_colour(hsv.r, hsv.b - hsv.g * hsv.b, hsv.g * hsv.b);
}
