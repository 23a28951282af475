/* Burt and Adelson's pyramids (1983). Sample x of a level lies on sample 2x of the finer one. */
#pragma once

#include "../plane_pass.h"
#include "wavelets.h"

MT_INLINE void pyramid_reduce_down(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_spline_sum(mt_sample(io.in, 0, x, 2 * y), io.in.layout.stride));
}
MT_PLANE_PASS(pyramid_reduce_down, int)

MT_INLINE void pyramid_reduce_across(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_spline_sum(mt_sample(io.in, 0, 0, y) + 2 * (mt_index)x, 1));
}
MT_PLANE_PASS(pyramid_reduce_across, int)

MT_INLINE float pyramid_on_sample(float before, float on, float after)
{
    return 0.75f * on + 0.125f * (before + after);
}

/* Each coarse sample writes the fine one on it, and the next. */
MT_INLINE void pyramid_expand_across(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    MT_GLOBAL const float *coarse = mt_sample(io.in, 0, x, y);
    MT_GLOBAL float *fine = mt_sample(io.out, 0, 0, y) + 2 * (mt_index)x;
    const float before = coarse[-1], on = coarse[0], after = coarse[1];
    fine[0] = pyramid_on_sample(before, on, after);
    fine[1] = 0.5f * (on + after);
}
MT_PLANE_PASS(pyramid_expand_across, int)

MT_INLINE void pyramid_expand_down(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const float above = mt_at(io.in, 0, x, y - 1), on = mt_at(io.in, 0, x, y),
                below = mt_at(io.in, 0, x, y + 1);
    mt_set(io.out, 0, x, 2 * y, pyramid_on_sample(above, on, below));
    mt_set(io.out, 0, x, 2 * y + 1, 0.5f * (on + below));
}
MT_PLANE_PASS(pyramid_expand_down, int)
