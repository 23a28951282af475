/* The pixel maths, which the CPU and OpenCL share. */
#pragma once

#include "kernels/pass.h"

typedef struct {
    float amount, grey;
} fade_args;

MT_INLINE mt_rgb fade(mt_rgb p, const fade_args *a)
{
    return mt_rgb_mix(p, mt_grey(a->grey), a->amount);
}
MT_FORMULA_PASS(fade, fade_args)
