/* Exponentials for weights. None falls below about 2^-60, so that no product becomes denormal. */
#pragma once

#include "../maths.h"

/* 2^-x for x >= 0, linear between whole numbers, by writing x into a float's exponent
 * (Schraudolph, 1999). It is up to 6 % too high, and darktable's weights are defined by it. */
MT_INLINE float mt_rough_decay2(float x)
{
    return mt_bits_float(0x3f800000 - (int)(mt_min(x, 60.0f) * 0x1p23f));
}

/* start * e^-(rate * x) in the same way, with the slope that makes it exact at 1. A constant start
 * that is a power of two costs nothing: it is just another exponent to fall from. */
MT_INLINE float mt_rough_decay_from(float start, float x, float rate)
{
    const float slope = (float)0xadf854;
    const int exponent = mt_float_bits(start) & 0x7f800000;
    return mt_bits_float(exponent - (int)mt_min(x * (rate * slope), 44.0f * slope)) *
           (start / mt_bits_float(exponent));
}

MT_INLINE float mt_rough_decay(float x, float rate)
{
    return mt_rough_decay_from(1.0f, x, rate);
}

MT_INLINE float mt_decay2(float x)
{
    return mt_exp2(-mt_min(x, 60.0f));
}
