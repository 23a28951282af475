/* `aux` has the curve of lightness. */
#pragma once

#include "kernels/pass.h"
#include "kernels/response.h"

typedef struct {
    float saturation;
} colisa_args;

MT_INLINE void colisa(mt_io io, const colisa_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    mt_rgb_set(
        io.out, x, y,
        mt_rgb_of(mt_response(io.aux, 0, 0.01f * p.r), a->saturation * p.g, a->saturation * p.b));
}
MT_PASS(colisa, colisa_args)
