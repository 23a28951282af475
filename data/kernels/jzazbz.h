/* JzAzBz, by Safdar, Cui, Kim and Luo (2017), from XYZ under D65 in which 1 is one nit. */
#pragma once

#include "rgb.h"

#define MT_JZ_BLACK 1.62954995e-11f

/* SMPTE's perceptual quantiser, with the paper's steeper second exponent. */
MT_INLINE float mt_jz_quantise(float cone)
{
    const float root = mt_pow(cone * 1e-4f, 0.159301758f);
    return mt_pow((0.8359375f + 18.8515625f * root) / (1.0f + 18.6875f * root), 134.034375f);
}

MT_INLINE float mt_jz_dequantise(float signal)
{
    const float root = mt_pow(signal, 1.0f / 134.034375f);
    return 1e4f * mt_pow((root - 0.8359375f) / (18.8515625f - 18.6875f * root), 1 / 0.159301758f);
}

MT_INLINE mt_rgb mt_xyz_to_jzazbz(mt_rgb xyz)
{
    const mt_rgb sheared =
        mt_rgb_of(1.15f * xyz.r - 0.15f * xyz.b, 0.66f * xyz.g + 0.34f * xyz.r, xyz.b);
    const mt_rgb cones =
        mt_rgb_of(mt_jz_quantise(mt_dot(mt_rgb_of(0.41478972f, 0.579999f, 0.014648f), sheared)),
                  mt_jz_quantise(mt_dot(mt_rgb_of(-0.20151f, 1.120649f, 0.0531008f), sheared)),
                  mt_jz_quantise(mt_dot(mt_rgb_of(-0.0166008f, 0.2648f, 0.6684799f), sheared)));
    const float intensity = 0.5f * (cones.r + cones.g);
    return mt_rgb_of(mt_max(0.44f * intensity / (1.0f - 0.56f * intensity) - MT_JZ_BLACK, 0.0f),
                     mt_dot(mt_rgb_of(3.524f, -4.066708f, 0.542708f), cones),
                     mt_dot(mt_rgb_of(0.199076f, 1.096799f, -1.295875f), cones));
}

MT_INLINE float mt_jz_intensity(float lightness)
{
    const float j = lightness + MT_JZ_BLACK;
    return mt_max(j / (0.44f + 0.56f * j), 0.0f);
}

/* How far the quantised cone signals lie from the intensity. */
MT_INLINE mt_rgb mt_jz_cone_offsets(float a, float b)
{
    const float red_green = 0.138605043f * a + 0.0580473162f * b;
    return mt_rgb_of(red_green, -red_green, -0.096019242f * a - 0.811891896f * b);
}

MT_INLINE mt_rgb mt_jzazbz_to_xyz(mt_rgb jab)
{
    const float intensity = mt_jz_intensity(jab.r);
    const mt_rgb offsets = mt_jz_cone_offsets(jab.g, jab.b);
    const mt_rgb cones =
        mt_rgb_of(mt_jz_dequantise(intensity + offsets.r), mt_jz_dequantise(intensity + offsets.g),
                  mt_jz_dequantise(intensity + offsets.b));
    const float z = mt_dot(mt_rgb_of(-0.090982811f, -0.312728291f, 1.52276656f), cones);
    const float x =
        (mt_dot(mt_rgb_of(1.92422644f, -1.00479231f, 0.037651404f), cones) + 0.15f * z) *
        (1.0f / 1.15f);
    const float y = mt_dot(mt_rgb_of(0.350316762f, 0.726481194f, -0.0653844229f), cones);
    return mt_rgb_of(x, (y - 0.34f * x) * (1.0f / 0.66f), z);
}
