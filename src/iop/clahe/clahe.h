/* Contrast-limited adaptive histogram equalisation (Pizer et al., 1987; Zuiderveld, 1994), with
 * OpenCV's rounding of the limit and its way of handing back what was clipped.
 *
 * A zone is one of the rectangles that have a histogram. In a table, a row belongs to a zone. */
#pragma once

#include "kernels/lab.h"
#include "kernels/pair.h"
#include "kernels/pass.h"
#include "kernels/profile.h"

/* ---- Lightness ---- */

typedef struct {
    mt_encoding encoding, decoding;
    mt_mat3 to_xyz, from_xyz;
} clahe_colour_args;

/* The inverse of mt_encode(), with the constants inverted. */
MT_INLINE float clahe_decode(float value, const mt_encoding *curve)
{
    const float toe = value * curve->slope;
    const float shoulder = mt_pow((value + curve->offset) * curve->gain, curve->power);
    return value < curve->knee ? toe : shoulder;
}

MT_INLINE mt_rgb clahe_linear(mt_rgb p, const clahe_colour_args *a)
{
    return mt_rgb_of(clahe_decode(p.r, &a->decoding), clahe_decode(p.g, &a->decoding),
                     clahe_decode(p.b, &a->decoding));
}
MT_FORMULA_PASS(clahe_linear, clahe_colour_args)

/* L* / 100, from linear light. */
MT_INLINE void clahe_lightness(mt_io io, const clahe_colour_args *a, int x, int y)
{
    const float luminance = mt_dot(a->to_xyz.g, mt_rgb_at(io.in, x, y));
    mt_set(io.out, 0, x, y, 1.16f * mt_lab_root(luminance) - 0.16f);
}
MT_PASS(clahe_lightness, clahe_colour_args)

MT_INLINE mt_rgb clahe_to_lab(mt_rgb linear, const clahe_colour_args *a)
{
    const mt_rgb lab = mt_rgb_to_lab(linear, &a->to_xyz);
    return mt_rgb_of(lab.r * 0.01f, lab.g, lab.b);
}
MT_FORMULA_PASS(clahe_to_lab, clahe_colour_args)

MT_INLINE mt_rgb clahe_from_lab(mt_rgb lab, const clahe_colour_args *a)
{
    return mt_lab_to_rgb(mt_rgb_of(lab.r * 100.0f, lab.g, lab.b), &a->from_xyz);
}
MT_FORMULA_PASS(clahe_from_lab, clahe_colour_args)

MT_INLINE mt_rgb clahe_encode(mt_rgb p, const clahe_colour_args *a)
{
    return mt_rgb_of(mt_encode(p.r, &a->encoding), mt_encode(p.g, &a->encoding),
                     mt_encode(p.b, &a->encoding));
}
MT_FORMULA_PASS(clahe_encode, clahe_colour_args)

/* ---- Histograms ---- */

typedef struct {
    float last_bin;
    int first_tally;
} clahe_vote_args;

MT_INLINE void clahe_vote(mt_io io, const clahe_vote_args *a, int x, int y)
{
    const int bin = (int)(mt_clamp(mt_at(io.in, 0, x, y), 0.0f, 1.0f) * a->last_bin + 0.5f);
    mt_set(io.out, 0, x, y, (float)(a->first_tally + bin));
}
MT_PASS(clahe_vote, clahe_vote_args)

/* ---- From counts to curves: a prefix sum in two levels, with a work-item for each run of bins.
 * Counts can pass 2^24, so their tables hold the bits of integers. ---- */

typedef struct {
    int bins, run, runs;
    int limit, area; /* the most pixels in a bin, and those in a zone */
} clahe_curve_args;

MT_INLINE int clahe_clipped(mt_image counts, const clahe_curve_args *a, int bin, int zone)
{
    return mt_imin(mt_float_bits(mt_at(counts, 0, bin, zone)), a->limit);
}

MT_INLINE void clahe_sum_run(mt_io io, const clahe_curve_args *a, int run, int zone)
{
    int sum = 0;
    for (int bin = run * a->run; bin < mt_imin((run + 1) * a->run, a->bins); bin++)
        sum += clahe_clipped(io.in, a, bin, zone);
    mt_set(io.out, 0, run, zone, mt_bits_float(sum));
}
MT_SHARED_PASS(clahe_sum_run, clahe_curve_args)

/* All bins get an equal share of the excess, and evenly spaced ones get the rest, one each. */
MT_INLINE void clahe_integrate_run(mt_io io, const clahe_curve_args *a, int run, int zone)
{
    int sum = 0, excess = a->area;
    for (int other = 0; other < a->runs; other++) {
        const int kept = mt_float_bits(mt_at(io.aux, 0, other, zone));
        sum += other < run ? kept : 0;
        excess -= kept;
    }
    const int share = excess / a->bins, rest = excess % a->bins;
    const int spacing = a->bins / mt_imax(rest, 1);
    for (int bin = run * a->run; bin < mt_imin((run + 1) * a->run, a->bins); bin++) {
        sum += clahe_clipped(io.in, a, bin, zone);
        const int below = sum + share * (bin + 1) + mt_imin(bin / spacing + 1, rest);
        mt_set(io.out, 0, bin, zone, (float)below / (float)a->area);
    }
}
MT_SHARED_PASS(clahe_integrate_run, clahe_curve_args)

/* ---- Equalising, between the centres of four zones ---- */

typedef struct {
    int zones[2][2];
    float per_x, per_y; /* zones in a pixel */
    float left, top;    /* the first centre, in zones */
    int last_bin;
} clahe_blend_args;

typedef struct {
    int bin;
    float share; /* of the next bin */
} clahe_place;

MT_INLINE clahe_place clahe_locate(const clahe_blend_args *a, float value)
{
    const float position = mt_clamp(value, 0.0f, 1.0f) * (float)a->last_bin;
    const int bin = mt_imin((int)position, a->last_bin - 1);
    const clahe_place place = {bin, position - (float)bin};
    return place;
}

MT_INLINE float clahe_blend_down(const clahe_blend_args *a, float upper, float lower, int y)
{
    return mt_mix(upper, lower, (float)y * a->per_y - a->top);
}

/* `results` are the left and the right one at the bin, and then those at the next. A value between
 * two bins lies between their results, so smooth input gets no bands. */
MT_INLINE float clahe_blend_across(const clahe_blend_args *a, const float results[4], float share,
                                   int x)
{
    return mt_mix(mt_mix(results[0], results[2], share), mt_mix(results[1], results[3], share),
                  (float)x * a->per_x - a->left);
}

MT_INLINE void clahe_equalise(mt_io io, const clahe_blend_args *a, int x, int y)
{
    const clahe_place place = clahe_locate(a, mt_at(io.in, 0, x, y));
    float results[4];
    MT_UNROLL
    for (int side = 0; side < 2; side++) {
        const mt_pair upper = mt_pair_at(mt_sample(io.aux, 0, 0, a->zones[0][side]), place.bin);
        const mt_pair lower = mt_pair_at(mt_sample(io.aux, 0, 0, a->zones[1][side]), place.bin);
        results[side] = clahe_blend_down(a, upper.first, lower.first, y);
        results[side + 2] = clahe_blend_down(a, upper.second, lower.second, y);
    }
    mt_set(io.out, 0, x, y, clahe_blend_across(a, results, place.share, x));
}
MT_PASS(clahe_equalise, clahe_blend_args)
