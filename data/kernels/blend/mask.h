/* The parts of a mask that are not drawn, and their combination. The mask is `out`. */
#pragma once

#include "../angle.h"
#include "../filters/planes.h"
#include "../hsl.h"
#include "../jzazbz.h"
#include "../pass.h"

/* ---- Parametric ---- */

MT_INLINE mt_rgb mask_hsl(mt_rgb p, const mt_mat3 *a MT_UNUSED)
{
    return mt_rgb_to_hsl(p);
}
MT_FORMULA_PASS(mask_hsl, mt_mat3)

MT_INLINE mt_rgb mask_chroma_hue(mt_rgb lab, const mt_mat3 *a MT_UNUSED)
{
    return mt_rgb_of(mt_hypot(lab.g, lab.b), mt_angle(lab.g, lab.b), 0.0f);
}
MT_FORMULA_PASS(mask_chroma_hue, mt_mat3)

MT_INLINE mt_rgb mask_jzczhz(mt_rgb p, const mt_mat3 *to_xyz)
{
    const mt_rgb jab = mt_xyz_to_jzazbz(mt_apply(to_xyz, p));
    return mt_rgb_of(jab.r, mt_hypot(jab.g, jab.b), mt_angle(jab.g, jab.b));
}
MT_FORMULA_PASS(mask_jzczhz, mt_mat3)

/* A trapezoid over a weighted sum of the planes. */
typedef struct {
    mt_rgb weights;
    float corners[4], rise, fall;
    float offset, gain; /* which may invert it */
} mask_range;

MT_INLINE void mask_select(mt_io io, const mask_range *a, int x, int y)
{
    const float value = mt_dot(a->weights, mt_rgb_at(io.in, x, y));
    const float rising = (value - a->corners[0]) * a->rise;
    const float falling = 1.0f - (value - a->corners[2]) * a->fall;
    const float high = value < a->corners[3] ? falling : 0.0f;
    const float past_rise = value <= a->corners[2] ? 1.0f : high;
    const float inside = value < a->corners[1] ? rising : past_rise;
    const float factor = value > a->corners[0] ? inside : 0.0f;
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) * (a->offset + a->gain * factor));
}
MT_PASS(mask_select, mask_range)

/* ---- Combining ---- */

typedef struct {
    float offset, gain;
} mask_line;

MT_INLINE void mask_remap(mt_io io, const mask_line *a, int x, int y)
{
    mt_set(io.out, 0, x, y, a->offset + a->gain * mt_at(io.out, 0, x, y));
}
MT_PASS(mask_remap, mask_line)

MT_INLINE void mask_multiply(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y, mt_at(io.out, 0, x, y) * mt_at(io.in, 0, x, y));
}
MT_PASS(mask_multiply, int)

/* Mixes in the plane `in`, by the shares in `aux`. */
MT_INLINE void mask_cover(mt_io io, const int *a MT_UNUSED, int x, int y)
{
    mt_set(io.out, 0, x, y,
           mt_mix(mt_at(io.out, 0, x, y), mt_at(io.in, 0, x, y), mt_at(io.aux, 0, x, y)));
}
MT_PASS(mask_cover, int)

/* Multiplies by the plane `in`, interpolated at the places in `aux` and then remapped. It is 0
 * past its edges, such as on an enlarged canvas. */
MT_INLINE void mask_multiply_traced(mt_io io, const mask_line *a, int x, int y)
{
    const mt_rect r = io.in.rect;
    const float u = mt_clamp(mt_at(io.aux, 0, x, y), (float)r.x, (float)(r.x + r.width - 1));
    const float v = mt_clamp(mt_at(io.aux, 1, x, y), (float)r.y, (float)(r.y + r.height - 1));
    const int left = (int)u, right = plane_clamp_x(io.in, left + 1);
    const int top = (int)v, bottom = plane_clamp_y(io.in, top + 1);
    const float across = u - (float)left;
    const float value =
        mt_mix(mt_mix(mt_at(io.in, 0, left, top), mt_at(io.in, 0, right, top), across),
               mt_mix(mt_at(io.in, 0, left, bottom), mt_at(io.in, 0, right, bottom), across),
               v - (float)top);
    const float off_x = mt_abs(u - mt_at(io.aux, 0, x, y)),
                off_y = mt_abs(v - mt_at(io.aux, 1, x, y));
    const int inside = (off_x < 1.0f) & (off_y < 1.0f);
    mt_set(io.out, 0, x, y,
           mt_at(io.out, 0, x, y) * (a->offset + a->gain * mt_clamp(value, 0.0f, (float)inside)));
}
MT_PASS(mask_multiply_traced, mask_line)

/* ---- Contrast and brightness ---- */

/* The mask is stretched to -1 .. top, where `pivot` goes to 0 with the slope `gain`. */
typedef struct {
    float pivot, gain, top, contrast, opacity;
} mask_tone;

MT_INLINE void mask_shape_tone(mt_io io, const mask_tone *a, int x, int y)
{
    const float mask = mt_at(io.out, 0, x, y);
    const float t = mt_clamp((mask - a->pivot) * a->gain, -1.0f, a->top);
    const float curved = t * a->contrast / mt_max(1.0f + (a->contrast - 1.0f) * mt_abs(t), 1e-6f);
    const float result = mt_clamp((0.5f + 0.5f * curved) * a->opacity, 0.0f, 1.0f);
    mt_set(io.out, 0, x, y, mask > 0.0f ? result : 0.0f);
}
MT_PASS(mask_shape_tone, mask_tone)
