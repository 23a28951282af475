/* Three classic curves of luminance, which darktable applies to lightness. A level is a hundredth
 * of that. */
#pragma once

#include "kernels/pass.h"

#define GLOBALTONEMAP_LEAST 1e-4f

/* A level's bin is the top of its bits: 1024 bins to a stop, from 2^-14 to 2^8. */
enum {
    GLOBALTONEMAP_BIN_SHIFT = 13,
    GLOBALTONEMAP_FIRST_BIN = (127 - 14) * 1024,
    GLOBALTONEMAP_BINS = 22 * 1024,
    GLOBALTONEMAP_ROWS = 8, /* that share a vote */
};

/* Only Drago's curve has any. */
typedef struct {
    float gain, per_brightest, power;
} globaltonemap_args;

/* Only the highest bin matters, so the brightest of several rows votes for them all. */
MT_INLINE void globaltonemap_vote(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    const mt_rect all = io.in.rect;
    float brightest = 100.0f * GLOBALTONEMAP_LEAST;
    MT_UNROLL
    for (int i = 0; i < GLOBALTONEMAP_ROWS; i++) {
        const int row = all.y + mt_imin(GLOBALTONEMAP_ROWS * y + i, all.height - 1);
        brightest = mt_max(mt_at(io.in, 0, x, row), brightest);
    }
    const int bin =
        (mt_float_bits(0.01f * brightest) >> GLOBALTONEMAP_BIN_SHIFT) - GLOBALTONEMAP_FIRST_BIN;
    mt_set(io.out, 0, x, y, (float)mt_imin(bin, GLOBALTONEMAP_BINS - 1));
}
MT_PASS(globaltonemap_vote, int)

/* Reinhard, Stark, Shirley and Ferwerda (2002). */
MT_INLINE mt_rgb globaltonemap_reinhard(mt_rgb p, const globaltonemap_args *a MT_UNUSED)
{
    return mt_rgb_of(p.r / (1.0f + 0.01f * p.r), p.g, p.b);
}
MT_FORMULA_PASS(globaltonemap_reinhard, globaltonemap_args)

/* Hejl and Burgess-Dawson's fit to a film's curve. */
MT_INLINE mt_rgb globaltonemap_filmic(mt_rgb p, const globaltonemap_args *a MT_UNUSED)
{
    const float t = mt_max(0.01f * p.r - 0.004f, 0.0f);
    return mt_rgb_of(t * (620.0f * t + 50.0f) / (t * (6.2f * t + 1.7f) + 0.06f), p.g, p.b);
}
MT_FORMULA_PASS(globaltonemap_filmic, globaltonemap_args)

/* Drago, Myszkowski, Annen and Chiba (2003): a logarithm whose base grows from 2 at black to 10 at
 * the brightest level. Below black, darktable's base is its least number. */
MT_INLINE mt_rgb globaltonemap_drago(mt_rgb p, const globaltonemap_args *a)
{
    const float level = 0.01f * p.r;
    const float base = 2.0f + 8.0f * mt_pow(level * a->per_brightest, a->power);
    const float logarithm = mt_log2(mt_max(1.0f + level, GLOBALTONEMAP_LEAST)) /
                            mt_log2(level < 0.0f ? GLOBALTONEMAP_LEAST : base);
    return mt_rgb_of(a->gain * logarithm, p.g, p.b);
}
MT_FORMULA_PASS(globaltonemap_drago, globaltonemap_args)

/* `aux` is the input's lightness with its detail changed. */
MT_INLINE void globaltonemap_add_detail(mt_io io, const globaltonemap_args *a MT_UNUSED, int x,
                                        int y)
{
    const float change = mt_at(io.aux, 0, x, y) - mt_at(io.in, 0, x, y);
    mt_set(io.out, 0, x, y, mt_max(mt_at(io.out, 0, x, y) + change, 0.0f));
}
MT_PASS(globaltonemap_add_detail, globaltonemap_args)
