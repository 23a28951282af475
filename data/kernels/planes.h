/* The host's conversions between a file's samples, grey and RGB. */
#pragma once

#include "pass.h"

/* A division, so that multiplying by `white` gives back each level exactly. */
MT_INLINE void mt_normalise(mt_io io, const float *white, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) / *white);
}
MT_PASS(mt_normalise, float)

MT_INLINE mt_rgb mt_normalise_rgb(mt_rgb p, const float *white)
{
    return mt_rgb_of(p.r / *white, p.g / *white, p.b / *white);
}
MT_FORMULA_PASS(mt_normalise_rgb, float)

MT_INLINE void mt_grey_to_rgb(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_grey(mt_at(io.in, 0, x, y)));
}
MT_PASS(mt_grey_to_rgb, int)

/* Rec. 709's luma, arranged so that a grey pixel keeps its bits. */
MT_INLINE void mt_rgb_to_grey(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_set(io.out, 0, x, y, p.g + (0.2126f * (p.r - p.g) + 0.0722f * (p.b - p.g)));
}
MT_PASS(mt_rgb_to_grey, int)
