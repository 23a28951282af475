/* Two neighbours in a table, for interpolating between them. */
#pragma once

#include "maths.h"

typedef struct {
    float first, second;
} mt_pair;

/* A vector loop fetches from a table lane by lane, and eight bytes cost it no more than four. */
MT_INLINE mt_pair mt_pair_at(MT_GLOBAL const float *values, int index)
{
#if defined __OPENCL_VERSION__ || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
    const mt_pair pair = {values[index], values[index + 1]};
#else
    typedef uint64_t two_floats __attribute__((aligned(sizeof(float)), may_alias));
    const uint64_t both = *(const two_floats *)(values + index);
    const mt_pair pair = {mt_bits_float((int)both), mt_bits_float((int)(both >> 32))};
#endif
    return pair;
}

/* The value that lies `share` of the way from entry `index` to the next. */
MT_INLINE float mt_between(MT_GLOBAL const float *values, int index, float share)
{
    const mt_pair pair = mt_pair_at(values, index);
    return mt_mix(pair.first, pair.second, share);
}
