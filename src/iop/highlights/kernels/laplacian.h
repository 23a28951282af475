/* Guided Laplacians, by Aurélien Pierre. It works on a picture of a quarter of the size, with masks
 * of where each colour is clipped. Each iteration does two things there, band by band:
 *
 * - A clipped colour takes its detail from the colour that has the most, by a local linear fit.
 * - The chromaticity is diffused, so that it flows in from the rim of a clipped area.
 *
 * Both only change bands, so their changes are added to the picture and nothing is recomposed. */
#pragma once

#include "kernels/noise.h"

#include "clip.h"

/* The planes of the small picture. */
enum {
    LAPLACIAN_COLOURS = 0,
    LAPLACIAN_MASKS = 3,
    LAPLACIAN_ANY_MASK = 6,
    LAPLACIAN_PLANES,
};

/* ---- Between the mosaic and the small picture ---- */

typedef struct {
    mt_cfa cfa;
    mt_rgb clip, balance;
    mt_rect area;         /* the part of the mosaic that the small picture covers */
    float step_x, step_y; /* pixels of the image that is read, for one that is written */
} laplacian_args;

/* 1 if a site that the colour is interpolated from is clipped, or else 0. */
MT_INLINE float laplacian_mask(mt_image in, const laplacian_args *a, int x, int y, int colour)
{
    const float clip = mt_channel(a->clip, colour);
    float around = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        const bool is_clipped = mt_at(in, 0, x + dx, y + dy) > clip;
        around = ((mt_cfa_near(&a->cfa, x, y, dx, dy) == colour) & is_clipped) ? 1.0f : around;
    }
    const float own = mt_at(in, 0, x, y) > clip ? 1.0f : 0.0f;
    return mt_cfa_colour(&a->cfa, x, y) == colour ? own : around;
}

MT_INLINE void laplacian_mark(mt_io io, const laplacian_args *a, int x, int y)
{
    const mt_rgb masks =
        mt_rgb_of(laplacian_mask(io.in, a, x, y, 0), laplacian_mask(io.in, a, x, y, 1),
                  laplacian_mask(io.in, a, x, y, 2));
    mt_rgb_set(io.out, x, y, masks);
    mt_set(io.out, 3, x, y, mt_greatest(masks));
}
MT_PASS(laplacian_mark, laplacian_args)

/* Bilinear and without the white balance. darktable takes the area's outermost sites for grey. */
MT_INLINE void laplacian_interpolate(mt_io io, const laplacian_args *a, int x, int y)
{
    const highlights_args means = {.cfa = a->cfa, .least = -FLT_MAX};
    const bool is_rim = (x == a->area.x) | (y == a->area.y);
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const float own = mt_at(io.in, 0, x, y), mean = highlights_mean(io.in, &means, x, y, c);
        const float value = (is_rim | (mt_cfa_colour(&a->cfa, x, y) == c)) ? own : mean;
        mt_set(io.out, c, x, y, mt_clamp(value / mt_channel(a->balance, c), 0.0f, 1e4f));
    }
}
MT_PASS(laplacian_interpolate, laplacian_args)

/* (u, v) counts from the corner of `within`, and is kept inside it. */
MT_INLINE float laplacian_bilinear(mt_image image, int plane, mt_rect within, float u, float v)
{
    u = mt_clamp(u, 0.0f, (float)(within.width - 1));
    v = mt_clamp(v, 0.0f, (float)(within.height - 1));
    const int column = (int)u, row = (int)v;
    const int left = within.x + column, right = within.x + mt_imin(column + 1, within.width - 1);
    const int top = within.y + row, bottom = within.y + mt_imin(row + 1, within.height - 1);
    const float across = u - (float)column;
    return mt_mix(
        mt_mix(mt_at(image, plane, left, top), mt_at(image, plane, right, top), across),
        mt_mix(mt_at(image, plane, left, bottom), mt_at(image, plane, right, bottom), across),
        v - (float)row);
}

MT_INLINE void laplacian_reduce(mt_io io, const laplacian_args *a, int x, int y)
{
    MT_UNROLL
    for (int plane = 0; plane < LAPLACIAN_PLANES; plane++)
        mt_set(
            io.out, plane, x, y,
            laplacian_bilinear(io.in, plane, a->area, (float)x * a->step_x, (float)y * a->step_y));
}
MT_PASS(laplacian_reduce, laplacian_args)

/* `aux` is the small picture. `out` comes with the mask. */
MT_INLINE void laplacian_replace(mt_io io, const laplacian_args *a, int x, int y)
{
    const int colour = mt_cfa_colour(&a->cfa, x, y);
    const float small =
        laplacian_bilinear(io.aux, colour, io.aux.rect, (float)(x - a->area.x) * a->step_x,
                           (float)(y - a->area.y) * a->step_y);
    const float own = mt_at(io.in, 0, x, y), mask = mt_at(io.out, 0, x, y);
    const float mixed = mt_mix(own, small * mt_channel(a->balance, colour), mask);
    mt_set(io.out, 0, x, y, mask > 0.0f ? mixed : own);
}
MT_PASS(laplacian_replace, laplacian_args)

/* ---- An iteration. `in` is a band, `aux` the masks, and `out` the picture. ---- */

typedef struct {
    int spacing;
    float strength; /* of guiding, of the pull towards a flat colour, or of noise */
} band_args;

/* One of 3 x 3 taps. The band has `spacing` more columns on both sides. */
MT_INLINE mt_rgb laplacian_tap(mt_image band, const band_args *a, int x, int y, int tap)
{
    const int row =
        mt_iclamp(y + (tap / 3 - 1) * a->spacing, band.rect.y, band.rect.y + band.rect.height - 1);
    return mt_rgb_at(band, x + (tap % 3 - 1) * a->spacing, row);
}

MT_INLINE void laplacian_add(mt_io io, mt_rgb change, int x, int y)
{
    const mt_rgb masked = mt_rgb_times(change, mt_rgb_at(io.aux, x, y));
    mt_rgb_set(io.out, x, y, mt_rgb_add(mt_rgb_at(io.out, x, y), masked));
}

MT_INLINE void laplacian_guide(mt_io io, const band_args *a, int x, int y)
{
    mt_rgb mean = mt_rgb_of(0.0f, 0.0f, 0.0f), variance = mean, covariance = mean;
    MT_UNROLL
    for (int i = 0; i < 9; i++)
        mean = mt_rgb_add(mean, laplacian_tap(io.in, a, x, y, i));
    mean = mt_scale(mean, 1.0f / 9.0f);
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const mt_rgb d = mt_rgb_sub(laplacian_tap(io.in, a, x, y, i), mean);
        variance = mt_rgb_add(variance, mt_rgb_times(d, d));
        covariance = mt_rgb_add(covariance, mt_rgb_of(d.g * d.b, d.r * d.b, d.r * d.g));
    }
    const float most = mt_greatest(variance);
    const bool by_red = variance.r == most, by_green = variance.g == most;
    const mt_rgb own = mt_rgb_sub(laplacian_tap(io.in, a, x, y, 4), mean);
    const float guide = by_red ? own.r : by_green ? own.g : own.b;
    const mt_rgb with_guide = mt_rgb_of(by_red     ? most
                                        : by_green ? covariance.b
                                                   : covariance.g,
                                        by_red     ? covariance.b
                                        : by_green ? most
                                                   : covariance.r,
                                        by_red     ? covariance.g
                                        : by_green ? covariance.r
                                                   : most);
    const mt_rgb slopes = mt_rgb_max(mt_scale(with_guide, 1.0f / mt_max(most, 1e-30f)), 0.0f);
    laplacian_add(io, mt_scale(mt_rgb_sub(mt_scale(slopes, guide), own), a->strength), x, y);
}
MT_SHARED_PASS(laplacian_guide, band_args)

/* A band of the B-spline is this many times a Laplacian. */
#define LAPLACIANS_IN_A_BAND 3.18272744f

MT_INLINE void laplacian_diffuse(mt_io io, const band_args *a, int x, int y)
{
    mt_rgb sum = mt_rgb_of(0.0f, 0.0f, 0.0f);
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const float weight = i == 4 ? -3.0f - a->strength : i & 1 ? 0.5f : 0.25f;
        sum = mt_rgb_add(sum, mt_scale(laplacian_tap(io.in, a, x, y, i), weight));
    }
    laplacian_add(io, mt_scale(sum, 1.0f / LAPLACIANS_IN_A_BAND), x, y);
}
MT_SHARED_PASS(laplacian_diffuse, band_args)

/* Poisson's noise, which only brightens. */
MT_INLINE void laplacian_noise(mt_io io, const band_args *a, int x, int y)
{
    mt_dice dice = mt_dice_of_pixel(x, y);
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const float first = mt_max(mt_dice_roll(&dice), FLT_MIN);
        const mt_vec2 normal = mt_normal_pair(first, mt_dice_roll(&dice));
        const float light = mt_max(mt_at(io.out, c, x, y), 0.0f);
        const float noisy = mt_poisson(light, light * a->strength, c == 1 ? normal.y : normal.x);
        mt_set(io.out, c, x, y, light + mt_at(io.aux, 3, x, y) * mt_abs(noisy - light));
    }
}
MT_SHARED_PASS(laplacian_noise, band_args)

/* Splits `out` into a chromaticity of length 1, and that length in `aux`. */
MT_INLINE void laplacian_split(mt_io io, const band_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_max(mt_rgb_at(io.out, x, y), 0.0f);
    const float length = mt_max(mt_length(p), 1e-6f);
    mt_rgb_set(io.out, x, y, mt_scale(p, 1.0f / length));
    mt_set(io.aux, 0, x, y, length);
}
MT_SHARED_PASS(laplacian_split, band_args)

MT_INLINE void laplacian_join(mt_io io, const band_args *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_max(mt_rgb_at(io.out, x, y), 0.0f);
    const float length = mt_length(p);
    mt_rgb_set(io.out, x, y,
               mt_scale(p, mt_at(io.aux, 0, x, y) / (length > 1e-4f ? length : 1.0f)));
}
MT_SHARED_PASS(laplacian_join, band_args)
