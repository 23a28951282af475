/* Richard Kirk's Yrg (2019): the luminance and the chromaticity of his grading RGB, which is a mix
 * of the CIE 2006 cone responses. Its hues are evenly spaced, and mixtures of light are lines. */
#pragma once

#include "angle.h"
#include "rgb.h"

#define MT_YRG_LUMINANCE mt_rgb_of(0.67282368f, 0.47812261f, 0.01044966f) /* of each channel */
#define MT_YRG_WHITE mt_rgb_of(0.21902143f, 0.54371398f, 0.23726459f)     /* D65 */
#define MT_YRG_WHITE_Y 1.05785528f /* where the luminance of 1931 is 1 */

/* The chromaticity in polar form, about the white. */
typedef struct {
    float y, chroma;
    mt_vec2 hue; /* a unit vector */
} mt_ych;

MT_INLINE mt_ych mt_grading_to_ych(mt_rgb p)
{
    const float sum = mt_sum(p), reciprocal = 1.0f / sum, scale = sum != 0.0f ? reciprocal : 0.0f;
    const float r = p.r * scale - MT_YRG_WHITE.r, g = p.g * scale - MT_YRG_WHITE.g;
    const float chroma = mt_hypot(r, g), to_unit = 1.0f / mt_max(chroma, MT_SMALLEST);
    const mt_ych colour = {mt_dot(MT_YRG_LUMINANCE, p), chroma, {r * to_unit, g * to_unit}};
    return colour;
}

/* What a unit of chroma adds to the chromaticity. */
MT_INLINE mt_rgb mt_ych_direction(mt_ych colour)
{
    return mt_rgb_of(colour.hue.x, colour.hue.y, -colour.hue.x - colour.hue.y);
}

MT_INLINE mt_rgb mt_ych_to_grading(mt_ych colour)
{
    const float r = MT_YRG_WHITE.r + colour.chroma * colour.hue.x;
    const float g = MT_YRG_WHITE.g + colour.chroma * colour.hue.y;
    const mt_rgb shares = mt_rgb_of(r, g, 1.0f - r - g);
    return mt_scale(shares, colour.y / mt_dot(MT_YRG_LUMINANCE, shares));
}

/* ---- Gamuts, after Aurélien Pierre and Sakari Kapanen. Along a hue, each channel of an RGB space
 * is a ratio of two linear functions of the chroma. A crowding is one over the most chroma. ---- */

/* `white` and `direction` are those of Yrg, in the channels of the space. */
MT_INLINE float mt_black_crowding(mt_rgb white, mt_rgb direction)
{
    return mt_greatest(mt_rgb_of(direction.r * (-1.0f / white.r), direction.g * (-1.0f / white.g),
                                 direction.b * (-1.0f / white.b)));
}

MT_INLINE mt_ych mt_ych_within(mt_ych colour, float crowding)
{
    colour.chroma = mt_min(1.0f / mt_max(crowding, MT_SMALLEST), colour.chroma);
    return colour;
}

/* Lowers the chroma until no channel of the grading RGB is negative. */
MT_INLINE mt_ych mt_ych_fit_grading(mt_ych colour)
{
    return mt_ych_within(colour, mt_black_crowding(MT_YRG_WHITE, mt_ych_direction(colour)));
}

MT_INLINE float mt_channel_crowding(float white, float direction, float y, mt_vec2 top)
{
    const float crowding = (y * direction - top.y) / (top.x - y * white);
    return direction > 0.0f ? crowding : 0.0f;
}

/* Lowers the chroma until each channel of an RGB space lies between 0 and `top`. */
MT_INLINE mt_ych mt_ych_fit(mt_ych colour, const mt_mat3 *from_grading, float top)
{
    /* The last thousandth below the white is a ramp, since the formula tends to 0 / 0. */
    const float brightest = MT_YRG_WHITE_Y * top, room = mt_max(brightest - colour.y, 0.0f);
    const float y = room < 1e-3f ? 0.999f * brightest : colour.y;
    const float squeeze = 1e-3f * brightest / room;

    const mt_rgb along = mt_ych_direction(colour);
    const mt_rgb white = mt_apply(from_grading, MT_YRG_WHITE);
    const mt_rgb direction = mt_apply(from_grading, along);
    const mt_vec2 tops = mt_vec2_of(top * mt_dot(MT_YRG_LUMINANCE, MT_YRG_WHITE),
                                    top * mt_dot(MT_YRG_LUMINANCE, along));
    const float above = mt_greatest(mt_rgb_of(mt_channel_crowding(white.r, direction.r, y, tops),
                                              mt_channel_crowding(white.g, direction.g, y, tops),
                                              mt_channel_crowding(white.b, direction.b, y, tops)));
    return mt_ych_within(colour, mt_max(above * (room < 1e-3f ? squeeze : 1.0f),
                                        mt_black_crowding(white, direction)));
}
