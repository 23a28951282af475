/* Blocks and noise. A block has the mean of five samples, at its corners and its centre, so the
 * samples lie on a grid of half its size. */
#pragma once

#include "kernels/noise.h"
#include "kernels/pass.h"

typedef struct {
    int radius;        /* half the side of a block */
    int right, bottom; /* the picture's last column and row */
} censorize_args;

MT_INLINE void censorize_sample(mt_io io, const censorize_args *a, int x, int y)
{
    mt_rgb_set(
        io.out, x, y,
        mt_rgb_at(io.in, mt_imin(x * a->radius, a->right), mt_imin(y * a->radius, a->bottom)));
}
MT_PASS(censorize_sample, censorize_args)

MT_INLINE void censorize_mean(mt_io io, const censorize_args *a MT_UNUSED, int x, int y)
{
    mt_rgb sum = mt_rgb_at(io.in, 2 * x + 1, 2 * y + 1);
    MT_UNROLL
    for (int corner = 0; corner < 4; corner++)
        sum = mt_rgb_add(sum, mt_rgb_at(io.in, 2 * (x + corner % 2), 2 * (y + corner / 2)));
    mt_rgb_set(io.out, x, y, mt_scale(sum, 0.2f));
}
MT_PASS(censorize_mean, censorize_args)

/* `in` has the blocks. As in darktable, none covers the last column or row, which are black. */
MT_INLINE void censorize_fill(mt_io io, const censorize_args *a, int x, int y)
{
    const int column = (int)(((float)x + 0.5f) / (float)(2 * a->radius)), row = y / (2 * a->radius);
    const float cover = (float)((x < a->right) & (y < a->bottom));
    mt_rgb_set(
        io.out, x, y,
        mt_scale(mt_rgb_of(mt_sample(io.in, 0, 0, row)[column], mt_sample(io.in, 1, 0, row)[column],
                           mt_sample(io.in, 2, 0, row)[column]),
                 cover));
}
MT_PASS(censorize_fill, censorize_args)

/* In place, and in proportion to the light. */
MT_INLINE void censorize_add_noise(mt_io io, const float *sigma, int x, int y)
{
    mt_dice dice = mt_dice_of_pixel(x, y);
    const float first = mt_dice_roll(&dice);
    const mt_vec2 pair = mt_normal_pair(first, mt_dice_roll(&dice));
    const float gain = 1.0f + *sigma * ((x | y) & 1 ? pair.x : pair.y);
    mt_rgb_set(io.out, x, y, mt_rgb_max(mt_scale(mt_rgb_at(io.out, x, y), gain), 0.0f));
}
MT_PASS(censorize_add_noise, float)
