/* A DNG's corrections of single samples. Each is a rule and a table, which is `aux`. */
#pragma once

#include "kernels/angle.h"
#include "kernels/cfa.h"
#include "kernels/dng.h"
#include "kernels/pass.h"

/* For one plane. `aux` is the plane of the table that goes with it. */
typedef struct {
    mt_dng_rule rule;
    mt_cfa cfa;
    mt_vec2 first, step; /* the first pixel's centre on the sensor, and a pixel's size there */
    int colour;          /* of the mosaic's sites that change, or -1 for all */
    float terms[MT_DNG_TERMS];
} dngcorrect_args;

typedef struct {
    int x, y; /* on the sensor */
    float value;
    bool changes;
} dngcorrect_sample;

/* It divides in floats, which unlike whole numbers can be done in vectors. */
MT_INLINE int dngcorrect_takes(int offset, int length, int pitch)
{
    const int steps = (int)((float)offset / (float)pitch + 0.5f);
    return (offset >= 0) & (offset < length) & (steps * pitch == offset);
}

MT_INLINE dngcorrect_sample dngcorrect_at(mt_io io, const dngcorrect_args *a, int x, int y)
{
    const mt_dng_rule *r = &a->rule;
    dngcorrect_sample s = {(int)(a->first.x + a->step.x * (float)x),
                           (int)(a->first.y + a->step.y * (float)y), mt_at(io.out, 0, x, y)};
    s.changes = dngcorrect_takes(s.x - r->area.x, r->area.width, r->column_pitch) &
                dngcorrect_takes(s.y - r->area.y, r->area.height, r->row_pitch) &
                ((a->colour < 0) | (mt_cfa_colour(&a->cfa, x, y) == a->colour));
    return s;
}

/* Gains and offsets clip nothing, as noise below black and colours above white are still of use. */
MT_INLINE void dngcorrect_map(mt_io io, const dngcorrect_args *a, int x, int y)
{
    const dngcorrect_sample s = dngcorrect_at(io, a, x, y);
    const mt_dng_rule *r = &a->rule;
    const int last_x = io.aux.rect.width - 1, last_y = io.aux.rect.height - 1;
    const float u = mt_clamp(((float)s.x - r->map_origin.x) * r->map_scale.x, 0.0f, (float)last_x);
    const float v = mt_clamp(((float)s.y - r->map_origin.y) * r->map_scale.y, 0.0f, (float)last_y);
    const int left = (int)u, right = mt_imin(left + 1, last_x);
    const int top = (int)v, bottom = mt_imin(top + 1, last_y);
    const float across = u - (float)left;
    const float mapped =
        mt_mix(mt_mix(mt_at(io.aux, 0, left, top), mt_at(io.aux, 0, right, top), across),
               mt_mix(mt_at(io.aux, 0, left, bottom), mt_at(io.aux, 0, right, bottom), across),
               v - (float)top);
    const float result = r->kind == MT_DNG_GAINS ? s.value * mapped : s.value + mapped;
    mt_set(io.out, 0, x, y, s.changes ? result : s.value);
}
MT_PASS(dngcorrect_map, dngcorrect_args)

MT_INLINE void dngcorrect_pattern(mt_io io, const dngcorrect_args *a, int x, int y)
{
    const dngcorrect_sample s = dngcorrect_at(io, a, x, y);
    if (s.changes)
        mt_set(io.out, 0, x, y,
               s.value + mt_at(io.aux, 0, (s.x - a->rule.area.x) % io.aux.rect.width,
                               (s.y - a->rule.area.y) % io.aux.rect.height));
}
MT_PASS(dngcorrect_pattern, dngcorrect_args)

MT_INLINE void dngcorrect_polynomial(mt_io io, const dngcorrect_args *a, int x, int y)
{
    const dngcorrect_sample s = dngcorrect_at(io, a, x, y);
    const float level = mt_clamp(s.value, 0.0f, 1.0f);
    float sum = 0.0f;
    MT_UNROLL
    for (int i = MT_DNG_TERMS - 1; i >= 0; i--)
        sum = sum * level + a->terms[i];
    mt_set(io.out, 0, x, y, s.changes ? mt_clamp(sum, 0.0f, 1.0f) : s.value);
}
MT_PASS(dngcorrect_polynomial, dngcorrect_args)

MT_INLINE void dngcorrect_table(mt_io io, const dngcorrect_args *a, int x, int y)
{
    const dngcorrect_sample s = dngcorrect_at(io, a, x, y);
    const int entry = (int)(mt_clamp(s.value, 0.0f, 1.0f) * 65535.0f + 0.5f);
    const float result = mt_at(io.aux, 0, mt_imin(entry, io.aux.rect.width - 1), 0);
    mt_set(io.out, 0, x, y, s.changes ? result : s.value);
}
MT_PASS(dngcorrect_table, dngcorrect_args)
