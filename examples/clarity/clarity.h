/* The pixel maths, which the CPU and OpenCL share. Plane 0 of the picture is its lightness, L*. */
#pragma once

#include "kernels/pass.h"
#include "kernels/response.h"

#define CLARITY_WHITE 100.0f

typedef struct {
    float amount;
    float mean; /* of the whole picture's lightness; above black and below white */
} clarity_args;

/* Each pixel adds its lightness to bin 0; see mt_tile_tally(). */
MT_INLINE void clarity_vote(mt_io io, const clarity_args *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, 0.0f);
    mt_set(io.out, 1, x, y, mt_clamp(mt_at(io.in, 0, x, y), 0.0f, CLARITY_WHITE));
}
MT_PASS(clarity_vote, clarity_args)

/* A place along the curve: 0 for black, 0.5 for the picture's mean, and 1 for white. */
MT_INLINE float clarity_tone(float lightness, float mean)
{
    const float below = mt_min(lightness, mean) / mean;
    const float above = mt_max(lightness - mean, 0.0f) / (CLARITY_WHITE - mean);
    return 0.5f * (below + above);
}

/* `out` holds the blurred lightness, and gets the result. `aux` is the curve. */
MT_INLINE void clarity_boost(mt_io io, const clarity_args *a, int x, int y)
{
    const float lightness = mt_at(io.in, 0, x, y), blurred = mt_at(io.out, 0, x, y);
    const float detail = mt_clamp(lightness, 0.0f, CLARITY_WHITE) - blurred;
    const float share = mt_even_lookup(io.aux, 0, clarity_tone(blurred, a->mean));
    mt_set(io.out, 0, x, y, lightness + a->amount * share * detail);
}
MT_PASS(clarity_boost, clarity_args)
