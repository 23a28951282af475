/* `aux` has the curve. */
#pragma once

#include "kernels/pass.h"
#include "kernels/response.h"

MT_INLINE void profile_gamma(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_rgb_set(io.out, x, y, mt_response_rgb(io.aux, 0, mt_rgb_at(io.in, x, y)));
}
MT_PASS(profile_gamma, int)
