/* Levels of lightness. The chroma changes in proportion. */
#pragma once

#include "kernels/pass.h"
#include "kernels/response.h"

typedef struct {
    float black, gain; /* of a lightness from 0 to 1 */
} levels_args;

MT_INLINE void levels_vote(mt_io io, const float *last_bin, int x, int y)
{
    const float place = mt_clamp(mt_at(io.in, 0, x, y) * (*last_bin / 100.0f), 0.0f, *last_bin);
    mt_set(io.out, 0, x, y, (float)(int)place);
}
MT_PASS(levels_vote, float)

/* `aux` has the curve from black to white. */
MT_INLINE void levels(mt_io io, const levels_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float lightness = mt_response(io.aux, 0, (0.01f * p.r - a->black) * a->gain);
    const float gain = lightness / mt_max(p.r, 0.01f);
    mt_rgb_set(io.out, x, y, mt_rgb_of(lightness, gain * p.g, gain * p.b));
}
MT_PASS(levels, levels_args)
