/* Emil Martinec's correction of lateral chromatic aberration on a Bayer mosaic. In each block, the
 * shift of red or blue against green is the one that best explains their difference by green's
 * gradient. The colour differences are then taken where green has been shifted likewise. */
#pragma once

#include "kernels/cfa.h"
#include "kernels/pass.h"

#define CA_TINY 1e-5f

enum {
    CA_BLOCK = 112, /* pixels along a block */
    CA_HALO = 10,   /* of a correction: green's 3, a shift of 4, and the next site */
};

/* A mosaic at work has a sample for each 2 x 2 sites, so that passes visit only red and blue. Each
 * kind of sample has a plane for the upper row, and one for the lower. */
enum {
    CA_GREEN = 0,
    CA_GREEN_AT_COLOUR = 2,
    CA_COLOUR = 4,
    CA_CORRECTED = 6, /* the rounds take turns with these and the last */
    CA_PLANES = 8,
};

/* The planes of one colour's sites. */
enum {
    CA_DIFFERENCE,
    CA_SUM,
    CA_SLOPE, /* green's, down and then across */
};

typedef struct {
    mt_cfa cfa;
    int width, height;
    int left, top; /* the first site of the colour at hand */
    int colours;   /* the first plane of the present red and blue */
    int axis;      /* 0 is down, and 1 across */
    float gain;
} ca_args;

/* ---- Sites. Site (i, j) of a colour is the pixel (2 i + left, 2 j + top). ---- */

MT_INLINE void ca_split(mt_io io, const ca_args *a, int i, int j)
{
    MT_GLOBAL const float *pair = mt_sample(io.in, 0, 0, 2 * j + a->top) + 2 * (mt_index)i;
    const float first = a->gain * pair[0], second = a->gain * pair[1];
    mt_set(io.out, CA_GREEN + a->top, i, j, a->left ? first : second);
    mt_set(io.out, CA_COLOUR + a->top, i, j, a->left ? second : first);
}
MT_PASS(ca_split, ca_args)

MT_INLINE void ca_join(mt_io io, const ca_args *a, int i, int j)
{
    MT_GLOBAL float *pair = mt_sample(io.out, 0, 0, 2 * j + a->top) + 2 * (mt_index)i;
    const float green = mt_at(io.in, CA_GREEN + a->top, i, j);
    const float colour = mt_at(io.in, a->colours + a->top, i, j);
    pair[0] = a->left ? green : colour;
    pair[1] = a->left ? colour : green;
}
MT_PASS(ca_join, ca_args)

MT_INLINE float ca_colour_at(mt_image sites, const ca_args *a, int i, int j)
{
    return mt_at(sites, a->colours + a->top, i, j);
}

/* At the pixel that lies (dx, dy) from a site. */
MT_INLINE float ca_green_near(mt_image sites, const ca_args *a, int i, int j, int dx, int dy)
{
    const int kind = (dx + dy) & 1 ? CA_GREEN : CA_GREEN_AT_COLOUR;
    return mt_at(sites, kind + ((a->top + dy) & 1), i + ((a->left + dx) >> 1),
                 j + ((a->top + dy) >> 1));
}

MT_INLINE void ca_green(mt_io io, const ca_args *a, int i, int j)
{
    float sum = 0.0f, weights = 0.0f;
    MT_UNROLL
    for (int k = 0; k < 4; k++) {
        const int sign = 2 * (k & 1) - 1, dx = sign * (k >> 1), dy = sign - dx;
        const float near = ca_green_near(io.in, a, i, j, dx, dy);
        const float change =
            CA_TINY + mt_abs(near - ca_green_near(io.in, a, i, j, -dx, -dy)) +
            mt_abs(ca_colour_at(io.in, a, i, j) - ca_colour_at(io.in, a, i + dx, j + dy)) +
            mt_abs(near - ca_green_near(io.in, a, i, j, 3 * dx, 3 * dy));
        const float weight = 1.0f / mt_square(change);
        sum += weight * near;
        weights += weight;
    }
    mt_set(io.out, CA_GREEN_AT_COLOUR + a->top, i, j, sum / weights);
}
MT_PASS(ca_green, ca_args)

/* ---- Measuring ---- */

/* Green's, along the unit step (dx, dy). */
MT_INLINE float ca_slope(mt_image sites, const ca_args *a, int i, int j, int dx, int dy)
{
    const int sum = dx + dy, skew = dx - dy;
    return 0.3125f *
               (ca_green_near(sites, a, i, j, dx, dy) - ca_green_near(sites, a, i, j, -dx, -dy)) +
           0.09375f * (ca_green_near(sites, a, i, j, sum, sum) -
                       ca_green_near(sites, a, i, j, -skew, skew) +
                       ca_green_near(sites, a, i, j, skew, -skew) -
                       ca_green_near(sites, a, i, j, -sum, -sum));
}

MT_INLINE void ca_sites(mt_io io, const ca_args *a, int i, int j)
{
    const float own = ca_colour_at(io.in, a, i, j), green = ca_green_near(io.in, a, i, j, 0, 0);
    mt_set(io.out, CA_DIFFERENCE, i, j, own - green);
    mt_set(io.out, CA_SUM, i, j, own + green);
    mt_set(io.out, CA_SLOPE, i, j, ca_slope(io.in, a, i, j, 0, 1));
    mt_set(io.out, CA_SLOPE + 1, i, j, ca_slope(io.in, a, i, j, 1, 0));
}
MT_PASS(ca_sites, ca_args)

/* How far a difference stands out from both of its neighbours: a fringe, not a coloured edge. */
MT_INLINE float ca_fringe(MT_GLOBAL const float *at, mt_index step)
{
    return mt_abs(mt_abs(at[0] - at[2 * step]) + mt_abs(at[0] - at[-2 * step]) -
                  mt_abs(at[2 * step] - at[-2 * step]));
}

MT_INLINE float ca_low_pass(MT_GLOBAL const float *at, mt_index step)
{
    return 0.5f * at[0] + 0.25f * (at[step] + at[-step]);
}

/* The terms of the weighted least squares: difference squared, their product, and slope squared. */
MT_INLINE void ca_terms(mt_io io, const ca_args *a, int i, int j)
{
    const mt_index row = io.in.layout.stride;
    const mt_index step = row + a->axis * (1 - row), side = row + 1 - step;
    MT_GLOBAL const float *difference = mt_sample(io.in, CA_DIFFERENCE, i, j);
    MT_GLOBAL const float *sum = mt_sample(io.in, CA_SUM, i, j);
    const float fringe =
        0.25f * ca_fringe(difference, step) +
        0.125f * (ca_fringe(difference + side, step) + ca_fringe(difference - side, step));
    const float light = ca_low_pass(sum - step, step) + ca_low_pass(sum + step, step);
    const float colour =
        mt_abs(ca_low_pass(difference - step, step)) + mt_abs(ca_low_pass(difference + step, step));
    const float trust = fringe * light / (3.0f * CA_TINY + 0.1f * light + colour);
    const int room = mt_imin(a->width - a->left - 2 * i, a->height - a->top - 2 * j);
    const float weight = room > 0 ? trust : 0.0f, slope = mt_at(io.in, CA_SLOPE + a->axis, i, j);
    mt_rgb_set(io.out, i, j,
               mt_scale(mt_rgb_of(mt_square(difference[0]), slope * difference[0], slope * slope),
                        weight));
}
MT_PASS(ca_terms, ca_args)

/* ---- Correcting ---- */

typedef struct {
    int whole; /* towards 0 */
    int sign;
    float fraction;
} ca_shift;

/* `shifts` has a sample for each block, in planes for red down and across, and then for blue. */
MT_INLINE ca_shift ca_shift_at(mt_image shifts, const ca_args *a, int axis, int i, int j)
{
    const float shift = mt_at(shifts, mt_cfa_colour(&a->cfa, a->left, a->top) + axis,
                              mt_iclamp(2 * i, 0, a->width - 1) / CA_BLOCK,
                              mt_iclamp(2 * j, 0, a->height - 1) / CA_BLOCK);
    const ca_shift parts = {(int)shift, shift > 0.0f ? 1 : -1, mt_abs(shift - (float)(int)shift)};
    return parts;
}

MT_INLINE void ca_correct_by(mt_io io, const ca_args *a, ca_shift down, ca_shift across, int i,
                             int j)
{
    const float own = ca_colour_at(io.in, a, i, j), green = ca_green_near(io.in, a, i, j, 0, 0);

    /* At this site and the three behind it, the difference from the shifted green. */
    float differences[4], weighted = 0.0f, weights = 0.0f;
    MT_UNROLL
    for (int k = 0; k < 4; k++) {
        const int u = i - (k & 1) * across.sign, v = j - (k >> 1) * down.sign;
        float g[4];
        MT_UNROLL
        for (int n = 0; n < 4; n++)
            g[n] = ca_green_near(io.in, a, u, v, across.whole + (n & 1) * across.sign,
                                 down.whole + (n >> 1) * down.sign);
        const float shifted = mt_mix(mt_mix(g[0], g[1], across.fraction),
                                     mt_mix(g[2], g[3], across.fraction), down.fraction);
        const float weight = 1.0f / (CA_TINY + mt_abs(green - shifted));
        differences[k] = shifted - ca_colour_at(io.in, a, u, v);
        weighted += weight * differences[k];
        weights += weight;
    }
    const float linear = mt_mix(mt_mix(differences[0], differences[1], 0.5f * across.fraction),
                                mt_mix(differences[2], differences[3], 0.5f * across.fraction),
                                0.5f * down.fraction);
    const float before = green - own, by_likeness = weighted / weights;
    const bool is_mild = mt_abs(before - linear) < 0.25f * (green - linear + own);
    const float after = is_mild ? linear : by_likeness;

    /* A correction may only lessen the colour, and an overshoot is halved. */
    const float lessened = mt_abs(after) < mt_abs(before) ? green - after : own;
    const float corrected = before * after < 0.0f ? green - 0.5f * (before + after) : lessened;
    mt_set(io.out, 0, i, j, corrected);
}

MT_INLINE void ca_correct(mt_io io, const ca_args *a, int i, int j)
{
    ca_correct_by(io, a, ca_shift_at(io.aux, a, 0, i, j), ca_shift_at(io.aux, a, 1, i, j), i, j);
}
MT_PASS(ca_correct, ca_args)

/* ---- Undoing the wide change of colour that the correction brings ---- */

/* `in` is the corrected mosaic, and `aux` the module's input. Each pixel votes for four. */
MT_INLINE void ca_loss(mt_io io, const ca_args *a, int x, int y)
{
    const float ratio = a->gain * mt_at(io.aux, 0, x, y) / mt_at(io.in, 0, x, y);
    const float loss = 4.0f * (mt_clamp(ratio, 0.5f, 2.0f) - 1.0f);
    const int colour = mt_cfa_colour(&a->cfa, x, y);
    mt_set(io.out, 0, x, y, colour == 0 ? loss : 0.0f);
    mt_set(io.out, 1, x, y, colour == 2 ? loss : 0.0f);
}
MT_PASS(ca_loss, ca_args)

/* `aux` has the losses of red and blue. */
MT_INLINE void ca_restore(mt_io io, const ca_args *a, int x, int y)
{
    const mt_rgb losses = mt_rgb_of(mt_at(io.aux, 0, x, y), 0.0f, mt_at(io.aux, 1, x, y));
    mt_set(io.out, 0, x, y,
           mt_at(io.out, 0, x, y) * (1.0f + mt_channel(losses, mt_cfa_colour(&a->cfa, x, y))));
}
MT_PASS(ca_restore, ca_args)
