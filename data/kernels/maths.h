/* Elementary functions with one result on every device. */
#pragma once

#include "base.h"

#define MT_SMALLEST 0x1p-126f /* the least normal float */

/* A NaN in `value` gives `bound`, so every clamp also removes NaN. */
MT_INLINE float mt_min(float value, float bound)
{
    return value < bound ? value : bound;
}

MT_INLINE float mt_max(float value, float bound)
{
    return value > bound ? value : bound;
}

MT_INLINE float mt_clamp(float value, float low, float high)
{
    return mt_min(mt_max(value, low), high);
}

MT_INLINE int mt_imin(int a, int b)
{
    return a < b ? a : b;
}

MT_INLINE int mt_imax(int a, int b)
{
    return a > b ? a : b;
}

MT_INLINE int mt_iclamp(int value, int low, int high)
{
    return mt_imin(mt_imax(value, low), high);
}

/* The remainder in 0 .. period - 1, also of a negative value. */
MT_INLINE int mt_wrap(int value, int period)
{
    const int rest = value % period;
    return rest < 0 ? rest + period : rest;
}

MT_INLINE float mt_median3(float a, float b, float c)
{
    return mt_max(mt_min(a, b), mt_min(mt_max(a, b), c));
}

/* With each three sorted, the median is among the greatest low, the middle middle and the least
 * high. */
MT_INLINE float mt_median9(const float v[9])
{
    float low[3], middle[3], high[3];
    MT_UNROLL
    for (int i = 0; i < 3; i++) {
        low[i] = mt_min(mt_min(v[i], v[i + 3]), v[i + 6]);
        middle[i] = mt_median3(v[i], v[i + 3], v[i + 6]);
        high[i] = mt_max(mt_max(v[i], v[i + 3]), v[i + 6]);
    }
    return mt_median3(mt_max(mt_max(low[0], low[1]), low[2]),
                      mt_median3(middle[0], middle[1], middle[2]),
                      mt_min(mt_min(high[0], high[1]), high[2]));
}

MT_INLINE float mt_square(float x)
{
    return x * x;
}

MT_INLINE float mt_mix(float a, float b, float share_of_b)
{
    return a + share_of_b * (b - a);
}

/* To the nearest integer, below 2^22. Plain x86-64 has no vector instruction for it. */
MT_INLINE float mt_round(float x)
{
    return (x + 0x1.8p23f) - 0x1.8p23f;
}

/* 2^x within 2 ulp. The result saturates at 2^-125 and 2^127: never denormal, never infinite. */
MT_INLINE float mt_exp2(float x)
{
    const float rounder = 0x1.8p23f; /* adding it leaves round(x) in the low bits */
    const float limited = mt_clamp(x, -125.0f, 127.0f);
    const float shifted = limited + rounder;
    const float f = limited - (shifted - rounder);
    const float f2 = f * f;
    const float tail = (0.240226485f + f * 0.0555032904f) +
                       f2 * ((0.00961837325f + f * 0.00133998483f) + f2 * 0.000153707048f);
    const float power = 1.0f + (f * 0.693147206f + f2 * tail);
    return mt_bits_float(mt_float_bits(power) + (int)((uint32_t)mt_float_bits(shifted) << 23));
}

MT_INLINE float mt_exp(float x)
{
    return mt_exp2(x * 1.44269504f);
}

/* Schraudolph's e^x, a line from each power of two to the next. darktable's looks depend on its
 * error, which is up to 6 %. */
MT_INLINE float mt_rough_exp(float x)
{
    return mt_bits_float((int)mt_clamp(1065353216.0f + x * 11401300.0f, 0.0f, 2130706432.0f));
}

/* log2(x) within 3 ulp, from the series of artanh. Anything below 2^-126 counts as that. */
MT_INLINE float mt_log2(float x)
{
    const int sqrt_half = 0x3f3504f3;
    const int bits = mt_float_bits(mt_max(x, MT_SMALLEST)) - sqrt_half;
    const float mantissa = mt_bits_float((bits & 0x7fffff) + sqrt_half);
    const float s = (mantissa - 1.0f) / (mantissa + 1.0f);
    const float s2 = s * s;
    const float series =
        (2.88539008f + s2 * 0.961798841f) + (s2 * s2) * (0.576714998f + s2 * 0.431722236f);
    return (float)(bits >> 23) + s * series;
}

/* x^power for positive x, and 0 for any other x. */
MT_INLINE float mt_pow(float x, float power)
{
    const float result = mt_exp2(power * mt_log2(x));
    return x > 0.0f ? result : 0.0f;
}

/* The cube root of positive x, and 0 for any other x. A third of the bits, negated, is within 4 %
 * of its reciprocal, which a step of fourth order and one of Newton's refine without a division. */
MT_INLINE float mt_cbrt(float x)
{
    const float bounded = mt_clamp(x, MT_SMALLEST, 0x1p126f);
    const float guess =
        mt_bits_float(0x54a2fa8c - (int)((float)mt_float_bits(bounded) * (1.0f / 3)));
    const float miss = 1.0f - (bounded * guess) * (guess * guess);
    const float near = guess + guess * miss * (1.0f / 3 + miss * (2.0f / 9 + miss * (14.0f / 81)));
    const float root = bounded * near * near;
    const float refined = root + root * (2.0f / 3) * (1.0f - root * near);
    return x > 0.0f ? refined : 0.0f;
}
