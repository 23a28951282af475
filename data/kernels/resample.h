/* Resampling along one axis. `aux` has a column for each output position: in row 0 the first input
 * position that counts, and below it the weights. */
#pragma once

#include "pass.h"

typedef struct {
    int taps;
    float least; /* results are raised to this */
} resample_args;

MT_INLINE int resample_first(mt_image filter, int position)
{
    return (int)mt_at(filter, 0, position, 0);
}

MT_INLINE float resample_weight(mt_image filter, int position, int tap)
{
    return mt_at(filter, 0, position, 1 + tap);
}

MT_INLINE void resample_vertically(mt_io io, const resample_args *a, int x, int y)
{
    const int first = resample_first(io.aux, y);
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        float sum = 0.0f;
        for (int tap = 0; tap < a->taps; tap++)
            sum += resample_weight(io.aux, y, tap) * mt_at(io.in, plane, x, first + tap);
        mt_set(io.out, plane, x, y, mt_max(sum, a->least));
    }
}
MT_PASS(resample_vertically, resample_args)

MT_INLINE void resample_horizontally(mt_io io, const resample_args *a, int x, int y)
{
    const int first = resample_first(io.aux, x);
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        float sum = 0.0f;
        for (int tap = 0; tap < a->taps; tap++)
            sum += resample_weight(io.aux, x, tap) * mt_at(io.in, plane, first + tap, y);
        mt_set(io.out, plane, x, y, mt_max(sum, a->least));
    }
}
MT_PASS(resample_horizontally, resample_args)
