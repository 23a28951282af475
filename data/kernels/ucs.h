/* darktable's uniform colour space, by Aurélien Pierre (2022). Its brightness allows for the
 * Helmholtz-Kohlrausch effect: vivid colours look brighter. XYZ is under D65. */
#pragma once

#include "angle.h"
#include "response.h"

#define MT_UCS_RANGE 2.09888379f /* the lightness of infinite light */

/* Brightness and chroma are relative to the lightness of a white, and the hue is in turns. */
typedef struct {
    float hue, chroma, brightness;
} mt_hcb;

/* For a stay in three planes. */
MT_INLINE mt_rgb mt_hcb_pack(mt_hcb colour)
{
    return mt_rgb_of(colour.hue, colour.chroma, colour.brightness);
}

MT_INLINE mt_hcb mt_hcb_unpack(mt_rgb planes)
{
    const mt_hcb colour = {planes.r, planes.g, planes.b};
    return colour;
}

MT_INLINE float mt_ucs_lightness(float luminance)
{
    const float root = mt_pow(luminance, 0.631651345f);
    return MT_UCS_RANGE * root / (root + 1.12426774f);
}

/* The chromaticity: a projection of XYZ, compressed, and then sheared. Black is neutral. */
MT_INLINE mt_vec2 mt_ucs_uv(mt_rgb any_xyz)
{
    const mt_rgb clipped = mt_rgb_max(any_xyz, 0.0f);
    const bool is_lit = mt_sum(clipped) > 0.0f;
    const float x = is_lit ? clipped.r : 0.31271f, y = is_lit ? clipped.g : 0.32902f;
    const float sum = is_lit ? mt_sum(clipped) : 1.0f;
    const float u = -0.783941003f * x + 0.277512988f * y + 0.153836579f * sum;
    const float v = 0.745273541f * x - 0.205375866f * y - 0.165478376f * sum;
    const float depth = 0.318707282f * x + 2.16743693f * y + 0.291320554f * sum;
    const float p = 1.39656226f * u / (mt_abs(u) + 1.49217353f * depth);
    const float q = 1.45139543f * v / (mt_abs(v) + 1.52488638f * depth);
    return mt_vec2_of(-1.12498385f * p - 0.980483722f * q, 1.86323315f * p + 1.97185309f * q);
}

MT_INLINE mt_rgb mt_ucs_uv_to_xyz(mt_vec2 uv, float luminance)
{
    const float p = -5.03752239f * uv.x - 2.50485633f * uv.y;
    const float q = 4.76002941f * uv.x + 2.87401296f * uv.y;
    const float u = 1.49217353f * p / (1.39656226f - mt_abs(p));
    const float v = 1.52488638f * q / (1.45139543f - mt_abs(q));
    const float x = 0.167171472f * u + 0.141299802f * v - 0.00801531301f;
    const float y = -0.150959086f * u - 0.15518506f * v - 0.00843312434f;
    const float sum = 0.940254742f * u + v - 0.0256325968f, scale = luminance / y;
    return mt_rgb_of(x * scale, luminance, (sum - x - y) * scale);
}

/* The binary logarithm of the chroma, before the white divides it. `colourfulness` is the square
 * of the chromaticity's length. */
MT_INLINE float mt_ucs_log_chroma(float lightness, float colourfulness)
{
    return 3.99394536f + 0.652399752f * mt_log2(lightness) + 0.600755702f * mt_log2(colourfulness);
}

MT_INLINE float mt_ucs_chroma(float lightness, float colourfulness, float white)
{
    return mt_exp2(mt_ucs_log_chroma(lightness, colourfulness)) * (1.0f / white);
}

/* The ratio of brightness to lightness. */
MT_INLINE float mt_ucs_glow(float chroma)
{
    return 1.0f + mt_pow(chroma, 1.33654221f);
}

MT_INLINE mt_hcb mt_ucs_to_hcb(float lightness, mt_vec2 uv, float white)
{
    const float chroma = mt_ucs_chroma(lightness, uv.x * uv.x + uv.y * uv.y, white);
    const mt_hcb colour = {mt_angle(uv.x, uv.y), chroma,
                           lightness * (1.0f / white) * mt_ucs_glow(chroma)};
    return colour;
}

MT_INLINE mt_rgb mt_hcb_to_xyz(mt_hcb colour, float white)
{
    const float lightness =
        mt_clamp(colour.brightness * white / mt_ucs_glow(colour.chroma), 0.0f, 2.09885f);
    const float excess = mt_log2(colour.chroma * white) - mt_ucs_log_chroma(lightness, 1.0f);
    const float length = lightness > 0.0f ? mt_exp2(0.832285068f * excess) : 0.0f;
    const mt_vec2 hue = mt_unit_vector(colour.hue);
    return mt_ucs_uv_to_xyz(
        mt_vec2_of(length * hue.x, length * hue.y),
        mt_pow(1.12426774f * lightness / (MT_UCS_RANGE - lightness), 1.58315186f));
}

/* Is x up to `knee`, and then tends to `limit`. */
MT_INLINE float mt_soft_clip(float x, float knee, float limit)
{
    const float room = limit - knee, bent = limit - room * mt_exp((knee - x) / room);
    return x > knee ? bent : x;
}

/* Eases the chroma into a gamut, at the same hue and brightness. See mt_gamut_in_ucs(). */
MT_INLINE mt_hcb mt_hcb_fit(mt_hcb colour, mt_image gamut, float white)
{
    const float glow = mt_ucs_glow(colour.chroma), lightness = colour.brightness * white / glow;
    const float edge = mt_ucs_chroma(lightness, mt_even_lookup(gamut, 0, colour.hue), white);
    const float most = edge * glow / mt_ucs_glow(edge);
    colour.chroma = mt_soft_clip(colour.chroma, 0.8f * most, most);
    return colour;
}
