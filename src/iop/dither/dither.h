/* Rounding to a few levels, plainly or with the error diffusion of Floyd and Steinberg (1976). */
#pragma once

#include "kernels/noise.h"
#include "kernels/pass.h"

typedef struct {
    float steps, step; /* from black to white, and the size of one */
} dither_levels;

MT_INLINE float dither_round(float value, dither_levels levels)
{
    return mt_round(value * levels.steps) * levels.step;
}

/* A tie goes down. */
MT_INLINE float dither_poster_level(float value, dither_levels levels)
{
    const float place = value * levels.steps, nearest = mt_round(place);
    return (nearest - place == 0.5f ? nearest - 1.0f : nearest) * levels.step;
}

MT_INLINE mt_rgb dither_posterise(mt_rgb p, const dither_levels *a)
{
    return mt_rgb_of(dither_poster_level(p.r, *a), dither_poster_level(p.g, *a),
                     dither_poster_level(p.b, *a));
}
MT_FORMULA_PASS(dither_posterise, dither_levels)

/* The noise is triangular, and the same in all channels. */
MT_INLINE void dither_add_noise(mt_io io, const float *amplitude, int x, int y)
{
    const uint32_t bits = mt_hash(x, y);
    const float noise = *amplitude * 0x1p-16f * (float)((int)(bits >> 16) - (int)(bits & 0xffff));
    mt_rgb_set(io.out, x, y,
               mt_rgb_clamp(mt_rgb_add(mt_rgb_at(io.in, x, y), mt_grey(noise)), 0.0f, 1.0f));
}
MT_PASS(dither_add_noise, float)

/* A value with its share of the errors of the three pixels above it, and of the one before it. */
MT_INLINE float dither_receive(float value, float above_left, float above, float above_right,
                               float left)
{
    return value + 0.0625f * above_left + 0.3125f * above + 0.1875f * above_right + 0.4375f * left;
}

/* ---- Steps too fine to see are diffused within blocks, so that tiles need no other tiles. ---- */

enum {
    DITHER_BLOCK = 32
};

/* Stands in for the error of a pixel in another block. Without it, each block would start with a
 * band. It is under half a step, so a value that lies on a level stays there. */
MT_INLINE float dither_foreign_error(dither_levels levels, int x, int y)
{
    return 0.96f * levels.step * ((float)(int)(mt_hash(x, y) >> 16) * 0x1p-16f - 0.5f);
}

MT_INLINE bool dither_is_within(mt_rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

MT_INLINE void dither_block(mt_io io, const dither_levels *a, int column, int row)
{
    const int left = column * DITHER_BLOCK, top = row * DITHER_BLOCK;
    for (int plane = 0; plane < 3; plane++) {
        float
            errors[DITHER_BLOCK + 2]; /* the latest of each column, from the one before the block */
        for (int i = 0; i <= DITHER_BLOCK; i++)
            errors[i] = dither_foreign_error(*a, left + i - 1, top - 1);
        for (int y = top; y < top + DITHER_BLOCK; y++) {
            float above_left = errors[0];
            errors[0] = dither_foreign_error(*a, left - 1, y);
            errors[DITHER_BLOCK + 1] = dither_foreign_error(*a, left + DITHER_BLOCK, y - 1);
            for (int i = 0; i < DITHER_BLOCK; i++) {
                const float own = mt_clamp(mt_at(io.in, plane, left + i, y), 0.0f, 1.0f);
                const float value =
                    dither_receive(own, above_left, errors[i + 1], errors[i + 2], errors[i]);
                const float rounded = dither_round(value, *a);
                above_left = errors[i + 1];
                errors[i + 1] = value - rounded;
                if (dither_is_within(io.out.rect, left + i, y))
                    mt_set(io.out, plane, left + i, y, rounded);
            }
        }
    }
}
MT_PASS(dither_block, dither_levels)

/* ---- Coarse steps are diffused through the whole picture. It is kept with the errors that each
 * pixel has received, from which follow both the pixel's level and its own error. ---- */

MT_INLINE void dither_to_grey(mt_io io, const dither_levels *a MT_UNUSED, int x, int y)
{
    const mt_rgb p = mt_rgb_clamp(mt_rgb_at(io.in, x, y), 0.0f, 1.0f);
    mt_set(io.out, 0, x, y, mt_dot(p, mt_rgb_of(0.30f, 0.59f, 0.11f)));
}
MT_PASS(dither_to_grey, dither_levels)

/* A patch is `height` rows of `width` pixels, and each row starts a pixel further left. So it needs
 * only the patches above it and before it, and those on one diagonal can run at once. */
typedef struct {
    dither_levels levels;
    int width, height;
    int diagonal;
} dither_wave_args;

MT_INLINE float dither_error_at(mt_image picture, dither_levels levels, int plane, int x, int y)
{
    if (!dither_is_within(picture.rect, x, y))
        return 0.0f;
    const float value = mt_at(picture, plane, x, y);
    return value - dither_round(value, levels);
}

/* The planes take turns, since each pixel has to wait for the one before. */
MT_INLINE void dither_span(mt_image picture, dither_levels levels, int planes, int first, int end,
                           int y)
{
    float above_left[3], above[3], left[3];
    for (int c = 0; c < planes; c++) {
        above_left[c] = dither_error_at(picture, levels, c, first - 1, y - 1);
        above[c] = dither_error_at(picture, levels, c, first, y - 1);
        left[c] = dither_error_at(picture, levels, c, first - 1, y);
    }
    for (int x = first; x < end; x++)
        for (int c = 0; c < planes; c++) {
            const float above_right = dither_error_at(picture, levels, c, x + 1, y - 1);
            const float value = dither_receive(mt_at(picture, c, x, y), above_left[c], above[c],
                                               above_right, left[c]);
            mt_set(picture, c, x, y, value);
            left[c] = value - dither_round(value, levels);
            above_left[c] = above[c];
            above[c] = above_right;
        }
}

MT_INLINE void dither_patch(mt_io io, const dither_wave_args *a, int band, int unused MT_UNUSED)
{
    const mt_rect all = io.out.rect;
    for (int y = band * a->height; y < mt_imin((band + 1) * a->height, all.height); y++) {
        const int start = (a->diagonal - band) * a->width - y;
        const int first = mt_imax(start, 0), end = mt_imin(start + a->width, all.width);
        if (first < end && io.out.layout.planes == 1)
            dither_span(io.out, a->levels, 1, first, end, y);
        else if (first < end)
            dither_span(io.out, a->levels, 3, first, end, y);
    }
}
MT_PASS(dither_patch, dither_wave_args)

/* `aux` is the kept picture, in grey or in colour. */
MT_INLINE void dither_show(mt_io io, const dither_levels *a, int x, int y)
{
    const int last = io.aux.layout.planes - 1;
    MT_UNROLL
    for (int c = 0; c < 3; c++)
        mt_set(io.out, c, x, y, dither_round(mt_at(io.aux, mt_imin(c, last), x, y), *a));
}
MT_PASS(dither_show, dither_levels)
