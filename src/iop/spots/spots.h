/* Covering a spot. */
#pragma once

#include "kernels/pass.h"

/* Mixes `in` into `out`, under the mask `aux`. What lies outside the mask stays as it is. */
MT_INLINE void spots_cover(mt_io io, const float *opacity, int x, int y)
{
    const float share = *opacity * mt_at(io.aux, 0, x, y);
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const float own = mt_at(io.out, c, x, y);
        const float mixed = (1.0f - share) * own + share * mt_at(io.in, c, x, y);
        mt_set(io.out, c, x, y, share > 0.0f ? mixed : own);
    }
}
MT_PASS(spots_cover, float)
