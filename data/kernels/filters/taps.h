/* A weighted sum of any samples near a pixel. `aux` is their list, with a plane for each field. */
#pragma once

#include "../pass.h"

typedef struct {
    int x, y; /* from the pixel */
    int plane;
    float weight;
} mt_tap;

MT_INLINE mt_tap mt_tap_at(mt_image taps, int index)
{
    const mt_tap tap = {(int)mt_at(taps, 0, index, 0), (int)mt_at(taps, 1, index, 0),
                        (int)mt_at(taps, 2, index, 0), mt_at(taps, 3, index, 0)};
    return tap;
}

MT_INLINE float taps_term(mt_image in, mt_tap tap, int x, int y)
{
    return tap.weight * mt_at(in, tap.plane, x + tap.x, y + tap.y);
}

MT_INLINE void taps_sum(mt_io io, const int *count, int x, int y)
{
    float sum = 0.0f;
    for (int i = 0; i < *count; i++)
        sum += taps_term(io.in, mt_tap_at(io.aux, i), x, y);
    mt_set(io.out, 0, x, y, sum);
}
MT_PASS(taps_sum, int)
