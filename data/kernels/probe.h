/* The operations in which OpenCL devices are known to depart from IEEE 754. */
#pragma once

#include "maths.h"

enum {
    MT_PROBE_RESULTS = 6
};

/* A value between 2^-4 and 2^4 with a busy mantissa. */
MT_INLINE float mt_probe_operand(int index)
{
    return mt_bits_float(0x3d800000 + (int)(((uint32_t)index * 2654435761u) >> 6));
}

MT_INLINE void mt_probe(MT_GLOBAL float *results, int index)
{
    const float a = mt_probe_operand(3 * index), b = mt_probe_operand(3 * index + 1);
    const float c = mt_probe_operand(3 * index + 2);
    MT_GLOBAL float *result = results + (mt_index)index * MT_PROBE_RESULTS;
    result[0] = a / b;
    result[1] = mt_sqrt(a);
    result[2] = a * b - c;                       /* must not be fused */
    result[3] = (a * MT_SMALLEST) * (b / 64.0f); /* often denormal */
    result[4] = (a + b) - a;                     /* must not be simplified */
    result[5] = mt_pow(a, b);
}
