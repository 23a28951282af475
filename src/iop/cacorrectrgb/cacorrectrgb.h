/* Colour fringes are removed by giving each pixel the colour that its guide channel predicts.
 *
 * Around each place, the pixels are split into those brighter and darker than the mean, after
 * Gastal and Oliveira's adaptive manifolds (2012). Each side has a mean guide and a mean ratio of
 * the other channels to it, and a pixel lies between the two. Here .r is the guide, and .g and .b
 * the others. */
#pragma once

#include "kernels/filters/planes.h"
#include "kernels/pass.h"

/* A side is three planes, and while it is being averaged a fourth for the weight. */
enum {
    FRINGE_BRIGHT = 0,
    FRINGE_DARK = 4,
    FRINGE_PLANES = 8,
};

typedef struct {
    int guide, first, second; /* the planes of the picture */
    float fall, rise;         /* 1 if a channel may, else 0 */
    float caution;
} fringe_args;

MT_INLINE mt_rgb fringe_pixel(mt_image picture, const fringe_args *a, int x, int y)
{
    return mt_rgb_of(mt_at(picture, a->guide, x, y), mt_at(picture, a->first, x, y),
                     mt_at(picture, a->second, x, y));
}

MT_INLINE mt_rgb fringe_side_at(mt_image sides, int side, int x, int y)
{
    return mt_rgb_of(mt_at(sides, side, x, y), mt_at(sides, side + 1, x, y),
                     mt_at(sides, side + 2, x, y));
}

MT_INLINE void fringe_side_set(mt_image sides, int side, int x, int y, mt_rgb value)
{
    mt_set(sides, side, x, y, value.r);
    mt_set(sides, side + 1, x, y, value.g);
    mt_set(sides, side + 2, x, y, value.b);
}

MT_INLINE float fringe_log(float value)
{
    return mt_log2(mt_max(value, 1e-6f));
}

/* The guide in stops, and the others in stops above it. */
MT_INLINE mt_rgb fringe_stops(mt_rgb p)
{
    const float guide = fringe_log(p.r);
    return mt_rgb_of(guide, fringe_log(p.g) - guide, fringe_log(p.b) - guide);
}

/* ---- Between resolutions: sample x of `out` lies at x * step + offset of `in` ---- */

typedef struct {
    float step, offset;
} fringe_axis;

MT_INLINE float fringe_position(const fringe_axis *axis, int index)
{
    return mt_max((float)index * axis->step + axis->offset, 0.0f);
}

MT_INLINE void fringe_resample_down(mt_io io, const fringe_axis *axis, int x, int y)
{
    const float position = fringe_position(axis, y);
    const int row = (int)position;
    mt_set(io.out, 0, x, y,
           mt_mix(mt_at(io.in, 0, x, plane_clamp_y(io.in, row)),
                  mt_at(io.in, 0, x, plane_clamp_y(io.in, row + 1)), position - (float)row));
}
MT_PASS(fringe_resample_down, fringe_axis)

MT_INLINE void fringe_resample_across(mt_io io, const fringe_axis *axis, int x, int y)
{
    const float position = fringe_position(axis, x);
    const int column = (int)position;
    MT_GLOBAL const float *row = mt_sample(io.in, 0, 0, y);
    mt_set(io.out, 0, x, y,
           mt_mix(row[plane_clamp_x(io.in, column)], row[plane_clamp_x(io.in, column + 1)],
                  position - (float)column));
}
MT_PASS(fringe_resample_across, fringe_axis)

/* ---- The two sides, at the low resolution. `in` is the picture and `aux` its blur. ---- */

MT_INLINE void fringe_vote(mt_image sides, int side, int x, int y, float guide, mt_rgb stops,
                           float weight)
{
    /* A colour more than two stops from grey is more likely a fringe. */
    const float trusted = weight * 2.0f / mt_max(mt_max(mt_abs(stops.g), mt_abs(stops.b)), 2.0f);
    fringe_side_set(sides, side, x, y, mt_scale(mt_rgb_of(guide, stops.g, stops.b), trusted));
    mt_set(sides, side + 3, x, y, trusted);
}

MT_INLINE void fringe_split(mt_io io, const fringe_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y), stops = fringe_stops(p);
    const float guide = mt_max(p.r, 1e-6f), mean = mt_at(io.aux, 0, x, y);
    fringe_vote(io.out, FRINGE_BRIGHT, x, y, guide, stops, guide >= mean ? 1.0f : 0.0f);
    fringe_vote(io.out, FRINGE_DARK, x, y, guide, stops, guide <= mean ? 1.0f : 0.0f);
}
MT_PASS(fringe_split, fringe_args)

/* Above 1 if a ratio is nearer to its own side's than to that of a channel from the other side. */
MT_INLINE float fringe_agreement(float ratio, float own, float crossed)
{
    return (0.2f + 1.0f / mt_max(mt_abs(ratio - own), 0.1f)) /
           (0.2f + 1.0f / mt_max(mt_abs(ratio - crossed), 0.1f));
}

/* Splits again, and trusts the pixels that agree with the sides that `out` holds. */
MT_INLINE void fringe_split_again(mt_io io, const fringe_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_at(io.in, x, y), stops = fringe_stops(p);
    const mt_rgb bright = fringe_side_at(io.out, FRINGE_BRIGHT, x, y),
                 dark = fringe_side_at(io.out, FRINGE_DARK, x, y);
    const mt_rgb high = fringe_stops(bright), low = fringe_stops(dark);
    const float is_dark = mt_abs(stops.r - low.r) < mt_abs(stops.r - high.r) ? 1.0f : 0.0f;
    const mt_rgb own = mt_rgb_mix(high, low, is_dark), other = mt_rgb_mix(low, high, is_dark);
    const float gap = other.r - own.r;
    const float weight = fringe_agreement(stops.g, own.g, other.g + gap) *
                         fringe_agreement(stops.b, own.b, other.b + gap);
    const float above = mt_max(p.r, 1e-6f) > mt_max(mt_at(io.aux, 0, x, y), 1e-6f) ? weight : 0.0f;
    fringe_vote(io.out, FRINGE_BRIGHT, x, y, mt_max(p.r, 0.0f), stops, above);
    fringe_vote(io.out, FRINGE_DARK, x, y, mt_max(p.r, 0.0f), stops, weight - above);
}
MT_PASS(fringe_split_again, fringe_args)

/* From one side's blurred votes to its colour. A side with few votes gives way to the blur. */
MT_INLINE void fringe_settle(mt_io io, const fringe_args *a MT_UNUSED, int x, int y)
{
    const float weight = mt_max(mt_at(io.out, 3, x, y), 0.01f);
    const mt_rgb mean = mt_scale(mt_rgb_at(io.out, x, y), 1.0f / weight);
    const mt_rgb colour = mt_scale(mt_rgb_of(1.0f, mt_exp2(mean.g), mt_exp2(mean.b)), mean.r);
    mt_rgb_set(io.out, x, y,
               mt_rgb_mix(colour, mt_rgb_at(io.aux, x, y), mt_max(1.25f - 25.0f * weight, 0.0f)));
}
MT_PASS(fringe_settle, fringe_args)

/* ---- At the full resolution ---- */

MT_INLINE float fringe_predict(const fringe_args *a, float value, float guide, float stops)
{
    const float before = mt_max(value, 0.0f), change = guide * mt_exp2(stops) - before;
    return before + change * (change < 0.0f ? a->fall : a->rise);
}

/* `aux` has both sides, in six planes. `out` gets the two other channels, before and after. */
MT_INLINE void fringe_correct(mt_io io, const fringe_args *a, int x, int y)
{
    const mt_rgb p = mt_rgb_clamp(fringe_pixel(io.in, a, x, y), 0.0f, 1e6f);
    const mt_rgb high = fringe_stops(fringe_side_at(io.aux, 0, x, y)),
                 low = fringe_stops(fringe_side_at(io.aux, 3, x, y));
    const float span = high.r - low.r, place = mt_min(mt_max(fringe_log(p.r), low.r), high.r);
    /* Sides that are close together count equally. */
    const float to_low =
        mt_mix(0.5f, (high.r - place) / mt_max(span, 1e-6f), mt_min(4.0f * span, 1.0f));
    const float to_high = mt_max(1.0f - to_low, 0.0f);
    mt_set(io.out, 0, x, y, p.g);
    mt_set(io.out, 1, x, y, p.b);
    mt_set(io.out, 2, x, y, fringe_predict(a, p.g, p.r, to_low * low.g + to_high * high.g));
    mt_set(io.out, 3, x, y, fringe_predict(a, p.b, p.r, to_low * low.b + to_high * high.b));
}
MT_PASS(fringe_correct, fringe_args)

/* A fringe has two colours that cancel. Where the correction changes the mean colour, it is taking
 * a real one, and is held back. `in` is what fringe_correct() wrote, and `aux` its blur. */
MT_INLINE void fringe_blend(mt_io io, const fringe_args *a, int x, int y)
{
    float shift = 0.0f;
    MT_UNROLL
    for (int c = 0; c < 2; c++)
        shift += mt_max(mt_abs(mt_log2(mt_max(mt_at(io.aux, c + 2, x, y), 1e-6f) /
                                       mt_max(mt_at(io.aux, c, x, y), 1e-6f))),
                        0.01f);
    const float share = mt_exp(-mt_min(shift * a->caution, 40.0f));
    mt_set(io.out, a->first, x, y, mt_mix(mt_at(io.in, 0, x, y), mt_at(io.in, 2, x, y), share));
    mt_set(io.out, a->second, x, y, mt_mix(mt_at(io.in, 1, x, y), mt_at(io.in, 3, x, y), share));
}
MT_PASS(fringe_blend, fringe_args)
