/* The difference between lightness and its blur, on a middle grey. */
#pragma once

#include "kernels/pass.h"

/* `aux` is the blur. */
MT_INLINE void highpass_subtract(mt_io io, const float *gain, int x, int y)
{
    const float detail = mt_at(io.in, 0, x, y) - mt_at(io.aux, 0, x, y);
    mt_rgb_set(io.out, x, y, mt_rgb_of(mt_clamp(50.0f + *gain * detail, 0.0f, 100.0f), 0.0f, 0.0f));
}
MT_PASS(highpass_subtract, float)
