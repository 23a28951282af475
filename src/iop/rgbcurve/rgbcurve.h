/* `aux` has the curves. */
#pragma once

#include "kernels/curve.h"
#include "kernels/pass.h"

MT_INLINE void rgbcurve_each(mt_io io, const mt_norm *norm MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_curve_each(io.aux, mt_rgb_at(io.in, x, y)));
}
MT_PASS(rgbcurve_each, mt_norm)

MT_INLINE void rgbcurve_by_norm(mt_io io, const mt_norm *norm, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_curve_by_norm(io.aux, norm, mt_rgb_at(io.in, x, y)));
}
MT_PASS(rgbcurve_by_norm, mt_norm)
