/* Sums and minima over a run of samples, built from shorter runs. Unlike a running sum, this gives
 * each pixel the same operations wherever its tile starts. */
#pragma once

#include "planes.h"

enum {
    BOX_RADIX = 4
};

/* `in` holds the result for shorter runs, and `aux` the samples. Distances are in floats of memory,
 * so that one step serves both axes. A term that is not needed is a repeat that does not count. */
typedef struct {
    int runs[BOX_RADIX], run_count;
    int singles[BOX_RADIX - 1], single_count;
} box_args;

MT_INLINE void box_add(mt_io io, const box_args *a, int x, int y)
{
    float sum = mt_at(io.in, 0, x, y);
    MT_UNROLL
    for (int i = 1; i < BOX_RADIX; i++) {
        const int run = mt_float_bits(mt_at(io.in, 0, x + a->runs[i], y));
        const int single = mt_float_bits(mt_at(io.aux, 0, x + a->singles[i - 1], y));
        sum += mt_bits_float(run & -(i < a->run_count)) +
               mt_bits_float(single & -(i <= a->single_count));
    }
    mt_set(io.out, 0, x, y, sum);
}

MT_INLINE void box_least(mt_io io, const box_args *a, int x, int y)
{
    float least = 0x1.fffffep127f;
    MT_UNROLL
    for (int i = 0; i < BOX_RADIX; i++)
        least = mt_min(mt_at(io.in, 0, x + a->runs[i], y), least);
    mt_set(io.out, 0, x, y, least);
}

typedef struct {
    mt_rect known;
    int radius;
} box_window;

MT_INLINE float box_overlap(int position, int radius, int start, int length)
{
    return (float)(mt_imin(position + radius + 1, start + length) -
                   mt_imax(position - radius, start));
}

MT_INLINE void box_divide(mt_io io, const box_window *a, int x, int y)
{
    const float count = box_overlap(x, a->radius, a->known.x, a->known.width) *
                        box_overlap(y, a->radius, a->known.y, a->known.height);
    mt_set(io.out, 0, x, y, mt_at(io.in, 0, x, y) / count);
}
