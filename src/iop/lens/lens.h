/* Vignetting alone, for a correction that moves no pixel. */
#pragma once

#include "kernels/pass.h"

/* The gain is the last plane of `aux`. */
MT_INLINE void lens_shade(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_scale(mt_rgb_at(io.in, x, y), mt_at(io.aux, 2, x, y)));
}
MT_PASS(lens_shade, int)
