/* Transfer curves, and look-ups in the tables of metol/profile_tables.h. Tables are spaced by the
 * square root of their input, which puts the nodes where curves bend most. */
#pragma once

#include "image.h"

enum {
    MT_CURVE_STEPS = 8192,
    MT_CURVE_EXPONENT = MT_CURVE_STEPS + 1, /* the entry that continues the curve past 1 */
    MT_CUBE_STEPS = 64,
    MT_CUBE_NODES = MT_CUBE_STEPS + 1,
};

/* gain * x^power - offset, or slope * x below `knee`. Negative values give 0. */
typedef struct {
    float power, gain, offset, slope, knee;
} mt_encoding;

MT_INLINE float mt_encode(float value, const mt_encoding *curve)
{
    const float x = mt_max(value, 0.0f);
    const float toe = curve->slope * x;
    const float shoulder = curve->gain * mt_pow(x, curve->power) - curve->offset;
    return x < curve->knee ? toe : shoulder;
}

MT_INLINE float mt_decode(float value, const mt_encoding *curve)
{
    const float toe = value / curve->slope;
    const float shoulder = mt_pow((value + curve->offset) / curve->gain, 1.0f / curve->power);
    return toe < curve->knee ? toe : shoulder;
}

typedef struct {
    int index;
    float fraction;
} mt_table_place;

MT_INLINE mt_table_place mt_table_locate(float value, int steps)
{
    const float position = mt_sqrt(mt_clamp(value, 0.0f, 1.0f)) * (float)steps;
    const int index = mt_imin((int)position, steps - 1);
    const mt_table_place place = {index, position - (float)index};
    return place;
}

MT_INLINE float mt_curve_lookup(mt_image curves, int plane, float value)
{
    const mt_table_place at = mt_table_locate(value, MT_CURVE_STEPS);
    const float inside = mt_mix(mt_at(curves, plane, at.index, 0),
                                mt_at(curves, plane, at.index + 1, 0), at.fraction);
    const float beyond = inside * mt_pow(value, mt_at(curves, plane, MT_CURVE_EXPONENT, 0));
    return value > 1.0f ? beyond : inside;
}

MT_INLINE mt_rgb mt_curves_lookup(mt_image curves, mt_rgb p)
{
    return mt_rgb_of(mt_curve_lookup(curves, 0, p.r), mt_curve_lookup(curves, 1, p.g),
                     mt_curve_lookup(curves, 2, p.b));
}

MT_INLINE mt_rgb mt_cube_along_red(mt_image cube, mt_table_place r, int row)
{
    return mt_rgb_mix(mt_rgb_at(cube, r.index, row), mt_rgb_at(cube, r.index + 1, row), r.fraction);
}

MT_INLINE mt_rgb mt_cube_slice(mt_image cube, mt_table_place r, mt_table_place g, int slice)
{
    const int row = slice * MT_CUBE_NODES + g.index;
    return mt_rgb_mix(mt_cube_along_red(cube, r, row), mt_cube_along_red(cube, r, row + 1),
                      g.fraction);
}

/* Trilinear. The input counts as 0 to 1. */
MT_INLINE mt_rgb mt_cube_lookup(mt_image cube, mt_rgb p)
{
    const mt_table_place r = mt_table_locate(p.r, MT_CUBE_STEPS);
    const mt_table_place g = mt_table_locate(p.g, MT_CUBE_STEPS);
    const mt_table_place b = mt_table_locate(p.b, MT_CUBE_STEPS);
    return mt_rgb_mix(mt_cube_slice(cube, r, g, b.index), mt_cube_slice(cube, r, g, b.index + 1),
                      b.fraction);
}
