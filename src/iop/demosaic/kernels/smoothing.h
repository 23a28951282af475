/* Colour smoothing by William Freeman's median of differences from green, and the dual blend. */
#pragma once

#include "kernels/pass.h"

MT_INLINE void smooth_colours(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const float green = mt_at(io.in, 1, x, y);
    mt_set(io.out, 1, x, y, green);
    MT_UNROLL
    for (int c = 0; c < 3; c += 2) {
        float differences[9];
        MT_UNROLL
        for (int i = 0; i < 9; i++)
            differences[i] = mt_at(io.in, c, x + i % 3 - 1, y + i / 3 - 1) -
                             mt_at(io.in, 1, x + i % 3 - 1, y + i / 3 - 1);
        mt_set(io.out, c, x, y, mt_max(green + mt_median9(differences), 0.0f));
    }
}
MT_PASS(smooth_colours, int)

/* Lays io.in over io.out, as far as the mask io.aux says. */
MT_INLINE void lay_over(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y,
               mt_rgb_mix(mt_rgb_at(io.out, x, y), mt_rgb_at(io.in, x, y), mt_at(io.aux, 0, x, y)));
}
MT_PASS(lay_over, int)
