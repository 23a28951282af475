/* Variable Number of Gradients, by Ed Chang, Shiufun Cheung and Davis
 * Pan: a pixel takes its colour differences from those of its eight neighbours towards which the
 * mosaic is smooth. The gradients are those of Dave Coffin's form for any pattern.
 *
 * On a Bayer sensor the two greens count as different colours, and are averaged at the end. */
#pragma once

#include "kernels/pass.h"

#include "bilinear.h"

enum {
    VNG_BLOCK = 24 /* the side of a work-group's block */
};

/* ---- Gradients ---- */

/* The change from (x, y) over (dx, dy), if both ends have one colour. Greens meet diagonally at
 * both distances; the short one counts if green lies right of and below the site. */
MT_INLINE float vng_change(vng_site s, int x, int y, int dx, int dy)
{
    const int colour = vng_colour(s, x, y);
    const int beside = vng_colour(s, 1, 0), below = vng_colour(s, 0, 1);
    const bool takes_short = (beside == colour) & (below == colour);
    const bool is_short = dx * dx + dy * dy == 2, is_diagonal = dx * dx == dy * dy;
    const bool counts =
        (vng_colour(s, x + dx, y + dy) == colour) & (!is_diagonal | (is_short == takes_short));
    const float change = mt_abs(vng_raw(s, x, y) - vng_raw(s, x + dx, y + dy));
    return counts ? change : 0.0f;
}

MT_INLINE float vng_straight_gradient(vng_site s, int dx, int dy)
{
    float sum = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 6; i++) {
        const int far = 1 + i / 3, aside = i % 3 - 1;
        const int x = far * dx + aside * dy, y = far * dy + aside * dx;
        sum += (aside ? 1.0f : 2.0f) * vng_change(s, x, y, -2 * dx, -2 * dy);
        /* Vertical gradients also take the knight's moves within their three columns. */
        if (dy && x < 1)
            sum += vng_change(s, x, y, 1, -2 * dy);
        if (dy && x > -1)
            sum += vng_change(s, x, y, -1, -2 * dy);
    }
    return sum;
}

MT_INLINE float vng_diagonal_gradient(vng_site s, int dx, int dy)
{
    float sum = 0.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int across = i % 3, down = i / 3, x = across * dx, y = down * dy;
        if (across > 0 && down > 0)
            sum += 2.0f * vng_change(s, x, y, -2 * dx, -2 * dy);
        if (i & 1)
            sum += vng_change(s, x, y, -dx, -dy);
        if (down > 0)
            sum += vng_change(s, x, y, -dx, -2 * dy);
    }
    return sum;
}

MT_INLINE float vng_gradient(vng_site s, int neighbour)
{
    const int dx = neighbour % 3 - 1, dy = neighbour / 3 - 1;
    return dx && dy ? vng_diagonal_gradient(s, dx, dy) : vng_straight_gradient(s, dx, dy);
}

MT_INLINE void vng_gradients(vng_site s, float gradients[9])
{
#ifdef __OPENCL_VERSION__
    /* X-Trans's are too many for a GPU's registers, unless a real loop takes one at a time. */
    if (s.is_xtrans) {
#pragma unroll 1
        for (int i = 0; i < 9; i++) {
            const float gradient = i == 4 ? 0.0f : vng_gradient(s, i);
            MT_UNROLL
            for (int k = 0; k < 9; k++)
                gradients[k] = k == i ? gradient : gradients[k];
        }
        return;
    }
#endif
    MT_UNROLL
    for (int i = 0; i < 9; i++)
        gradients[i] = i == 4 ? 0.0f : vng_gradient(s, i);
}

/* Marks the smooth ones of the nine neighbours, counted in rows, and returns one over their
 * number. Where all is flat, only the site itself is marked. */
MT_INLINE float vng_choose(vng_site s, bool smooth[9])
{
    float gradients[9] = {0.0f}, least = 0x1p127f, greatest = 0.0f, count = 0.0f;
    vng_gradients(s, gradients);
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        if (i == 4)
            continue;
        least = mt_min(gradients[i], least);
        greatest = mt_max(gradients[i], greatest);
    }
    const float limit = greatest > 0.0f ? least + 0.5f * greatest : -1.0f;
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        smooth[i] = i == 4 ? limit < 0.0f : gradients[i] <= limit;
        count += smooth[i] ? 1.0f : 0.0f;
    }
    return 1.0f / mt_max(count, 1.0f);
}

/* ---- Bayer ---- */

MT_INLINE void vng4_colours(vng_site s, float colours[4])
{
    bool smooth[9];
    const float share = vng_choose(s, smooth), centre = vng_raw(s, 0, 0);
    colours[0] = centre;
    MT_UNROLL
    for (int c = 1; c < 4; c++) {
        float sum = 0.0f;
        MT_UNROLL
        for (int i = 0; i < 9; i++) {
            const int dx = i % 3 - 1, dy = i / 3 - 1;
            const float own = 0.5f * (centre + vng_raw(s, 2 * dx, 2 * dy));
            const float difference = vng4_linear_at(s, c, dx, dy) - own;
            sum += smooth[i] ? difference : 0.0f;
        }
        colours[c] = mt_max(centre + share * sum, 0.0f);
    }
}

MT_INLINE void vng4_interpolate(mt_io io, const mt_cfa *cfa, int x, int y)
{
    const vng_site s = {io.in, x, y};
    float colours[4];
    vng4_colours(s, colours);
    mt_rgb_set(io.out, x, y, vng4_to_rgb(cfa, x, y, colours));
}
MT_PASS(vng4_interpolate, mt_cfa)

typedef struct {
    mt_rgb shares[4]; /* of each site's colour in red, green and blue */
} vng_four_args;

MT_INLINE void vng_four_colours(mt_io io, const vng_four_args *a, int x, int y)
{
    const vng_site s = {io.in, x, y};
    float colours[4];
    vng4_colours(s, colours);
    mt_rgb sum = mt_grey(0.0f);
    for (int c = 0; c < 4; c++)
        sum = mt_rgb_add(sum, mt_scale(a->shares[(2 * (y & 1) + (x & 1)) ^ c], colours[c]));
    mt_rgb_set(io.out, x, y, sum);
}
MT_PASS(vng_four_colours, vng_four_args)

/* ---- X-Trans ---- */

/* io.aux is the linear interpolation. */
MT_INLINE void vng_interpolate(mt_io io, const mt_cfa *cfa, int x, int y)
{
    const vng_site s = vng_xtrans_site(io.in, cfa, x, y);
    bool smooth[9];
    const float share = vng_choose(s, smooth), centre = vng_raw(s, 0, 0);
    const int colour = vng_colour(s, 0, 0);
    float sums[3] = {0.0f};
    MT_UNROLL
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        const mt_rgb linear = mt_rgb_at(io.aux, x + dx, y + dy);
        const int first = vng_colour(s, dx, dy), second = vng_colour(s, 2 * dx, 2 * dy);
        const bool lies_between = (first != colour) & (second == colour);
        const float midway = 0.5f * (centre + vng_raw(s, 2 * dx, 2 * dy));
        const float own = lies_between ? midway : mt_channel(linear, colour);
        MT_UNROLL
        for (int c = 0; c < 3; c++) {
            const float difference = mt_channel(linear, c) - own;
            sums[c] += smooth[i] ? difference : 0.0f;
        }
    }
    MT_UNROLL
    for (int c = 0; c < 3; c++) {
        const float estimate = mt_max(centre + share * sums[c], 0.0f);
        mt_set(io.out, c, x, y, c == colour ? centre : estimate);
    }
}
MT_PASS(vng_interpolate, mt_cfa)
