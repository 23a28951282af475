/* Ratio Corrected Demosaicing, by Luis Sanz Rodriguez.
 *
 * Each missing colour is estimated from two axes, and the estimates are blended by how much high
 * frequency each axis carries. Along an axis, the two sides are weighed by each other's gradient.
 */
#pragma once

#include "kernels/pass.h"

#include "bayer.h"

enum {
    RCD_STRAIGHT = BAYER_PLANES, /* two planes, by kind of site: the vertical share of detail */
    RCD_PLANES = RCD_STRAIGHT + 2,
    /* These are spent before their planes are needed for results. */
    RCD_LOW_PASS = BAYER_ALONG,
    RCD_DIAGONAL = BAYER_ACROSS, /* the falling diagonal's share of detail */
};

enum {
    RCD_PAIRS = 6, /* how far the steps read, all together */
    RCD_ROWS = 10,
    RCD_BLOCK = 16, /* pairs and rows of a work-group */
};

/* The steps, each with the pairs and rows around the output that later ones read of it. */
#define RCD_STEPS(STEP)                \
    STEP(rcd_chroma_direction, 4, 6)   \
    STEP(rcd_low_pass, 4, 7)           \
    STEP(rcd_green, 3, 5)              \
    STEP(rcd_diagonal_direction, 3, 4) \
    STEP(rcd_opposite, 2, 3)           \
    STEP(rcd_green_direction, 1, 1)    \
    STEP(rcd_at_green, 0, 0)

#define RCD_TINY 1e-5f

/* The energy of a colour-difference high-pass along (dx, dy), centred on (x, y). */
MT_INLINE float rcd_detail(mt_image w, bayer_site s, int x, int y, int dx, int dy)
{
    const float third =
        bayer_raw(w, s, x - 3 * dx, y - 3 * dy) + bayer_raw(w, s, x + 3 * dx, y + 3 * dy);
    const float second =
        bayer_raw(w, s, x - 2 * dx, y - 2 * dy) + bayer_raw(w, s, x + 2 * dx, y + 2 * dy);
    const float first = bayer_raw(w, s, x - dx, y - dy) + bayer_raw(w, s, x + dx, y + dy);
    return mt_square((third - first) + (6.0f * bayer_raw(w, s, x, y) - 3.0f * second));
}

MT_INLINE float rcd_axis_detail(mt_image w, bayer_site s, int dx, int dy)
{
    return rcd_detail(w, s, -dx, -dy, dx, dy) + rcd_detail(w, s, 0, 0, dx, dy) +
           rcd_detail(w, s, dx, dy, dx, dy);
}

MT_INLINE float rcd_share(float part, float other)
{
    const float floor = RCD_TINY * RCD_TINY;
    return mt_max(part, floor) / (mt_max(part, floor) + mt_max(other, floor));
}

MT_INLINE void rcd_straight_share(mt_image w, bayer_site s)
{
    bayer_set(w, RCD_STRAIGHT + s.kind, s,
              rcd_share(rcd_axis_detail(w, s, 0, 1), rcd_axis_detail(w, s, 1, 0)));
}

MT_INLINE void rcd_chroma_direction(mt_io io, const bayer_args *a, int pair, int row)
{
    rcd_straight_share(io.aux, bayer_site_of(a, BAYER_CHROMA, pair, row));
}
MT_PASS(rcd_chroma_direction, bayer_args)

MT_INLINE void rcd_green_direction(mt_io io, const bayer_args *a, int pair, int row)
{
    rcd_straight_share(io.aux, bayer_site_of(a, BAYER_GREEN, pair, row));
}
MT_PASS(rcd_green_direction, bayer_args)

/* darktable takes the diagonal high-pass in odd columns only, whatever their colour. */
MT_INLINE float rcd_odd_detail(mt_image w, const bayer_args *a, int pair, int row, int dx)
{
    const bayer_site odd = {pair, row, 1, (a->chroma_column + row + 1) & 1};
    return rcd_detail(w, odd, 0, 0, dx, 1);
}

MT_INLINE void rcd_diagonal_direction(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const int left = pair + s.column - 1, right = left + 1;
    const float falling = rcd_odd_detail(w, a, left, row - 1, 1) +
                          rcd_odd_detail(w, a, pair, row, 1) +
                          rcd_odd_detail(w, a, right, row + 1, 1);
    const float rising = rcd_odd_detail(w, a, right, row - 1, -1) +
                         rcd_odd_detail(w, a, pair, row, -1) +
                         rcd_odd_detail(w, a, left, row + 1, -1);
    bayer_set(w, RCD_DIAGONAL, s, rcd_share(falling, rising));
}
MT_PASS(rcd_diagonal_direction, bayer_args)

MT_INLINE float rcd_decision(mt_image w, int plane, bayer_site s)
{
    return bayer_more_decided(bayer_at(w, plane, s, 0, 0), 0.25f * bayer_corners(w, plane, s, 1));
}

MT_INLINE void rcd_low_pass(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float sides = bayer_sides(w, BAYER_GREEN, s, 1);
    bayer_set(w, RCD_LOW_PASS, s,
              bayer_raw(w, s, 0, 0) + 0.5f * sides + 0.25f * bayer_corners(w, BAYER_CHROMA, s, 1));
}
MT_PASS(rcd_low_pass, bayer_args)

typedef struct {
    float estimate, gradient;
} rcd_side;

MT_INLINE float rcd_join(rcd_side a, rcd_side b)
{
    return (a.gradient * b.estimate + b.gradient * a.estimate) / (a.gradient + b.gradient);
}

/* How much a plane changes from the first neighbour along (dx, dy), inwards and outwards. */
MT_INLINE float rcd_neighbour_gradient(mt_image w, int plane, bayer_site s, int dx, int dy)
{
    const float neighbour = bayer_at(w, plane, s, dx, dy);
    return mt_abs(neighbour - bayer_at(w, plane, s, -dx, -dy)) +
           mt_abs(neighbour - bayer_at(w, plane, s, 3 * dx, 3 * dy));
}

/* The neighbouring green, corrected by the ratio of the low-pass here and there. */
MT_INLINE rcd_side rcd_green_side(mt_image w, bayer_site s, int dx, int dy)
{
    const float here = bayer_at(w, RCD_LOW_PASS, s, 0, 0);
    const float there = bayer_at(w, RCD_LOW_PASS, s, 2 * dx, 2 * dy);
    const float second = bayer_raw(w, s, 2 * dx, 2 * dy);
    const rcd_side side = {
        bayer_raw(w, s, dx, dy) * (here + here) / (RCD_TINY + here + there),
        RCD_TINY + rcd_neighbour_gradient(w, BAYER_GREEN, s, dx, dy) +
            (mt_abs(second - bayer_raw(w, s, 0, 0)) +
             mt_abs(second - bayer_raw(w, s, 4 * dx, 4 * dy))),
    };
    return side;
}

MT_INLINE void rcd_green(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float vertical = rcd_join(rcd_green_side(w, s, 0, -1), rcd_green_side(w, s, 0, 1));
    const float horizontal = rcd_join(rcd_green_side(w, s, -1, 0), rcd_green_side(w, s, 1, 0));
    bayer_set(w, BAYER_NEW_GREEN, s,
              mt_mix(vertical, horizontal, rcd_decision(w, RCD_STRAIGHT + BAYER_CHROMA, s)));
}
MT_PASS(rcd_green, bayer_args)

/* The difference from green of the colour in `plane`, at the neighbour along (dx, dy). */
MT_INLINE rcd_side rcd_colour_side(mt_image w, int plane, bayer_site s, int dx, int dy)
{
    const rcd_side side = {
        bayer_at(w, plane, s, dx, dy) - bayer_green(w, s, dx, dy),
        RCD_TINY + rcd_neighbour_gradient(w, plane, s, dx, dy) +
            mt_abs(bayer_green(w, s, 0, 0) - bayer_green(w, s, 2 * dx, 2 * dy)),
    };
    return side;
}

MT_INLINE float rcd_colour_axis(mt_image w, int plane, bayer_site s, int dx, int dy)
{
    return rcd_join(rcd_colour_side(w, plane, s, -dx, -dy), rcd_colour_side(w, plane, s, dx, dy));
}

MT_INLINE void rcd_opposite(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_CHROMA, pair, row);
    const float difference =
        mt_mix(rcd_colour_axis(w, BAYER_CHROMA, s, 1, 1),
               rcd_colour_axis(w, BAYER_CHROMA, s, -1, 1), rcd_decision(w, RCD_DIAGONAL, s));
    bayer_set(w, BAYER_OPPOSITE, s, bayer_green(w, s, 0, 0) + difference);
}
MT_PASS(rcd_opposite, bayer_args)

MT_INLINE void rcd_at_green(mt_io io, const bayer_args *a, int pair, int row)
{
    const mt_image w = io.aux;
    const bayer_site s = bayer_site_of(a, BAYER_GREEN, pair, row);
    const float green = bayer_green(w, s, 0, 0);
    const float decision = rcd_decision(w, RCD_STRAIGHT + BAYER_GREEN, s);
    const float along = mt_mix(rcd_colour_axis(w, BAYER_OPPOSITE, s, 0, 1),
                               rcd_colour_axis(w, BAYER_CHROMA, s, 1, 0), decision);
    const float across = mt_mix(rcd_colour_axis(w, BAYER_CHROMA, s, 0, 1),
                                rcd_colour_axis(w, BAYER_OPPOSITE, s, 1, 0), decision);
    bayer_set(w, BAYER_ALONG, s, green + along);
    bayer_set(w, BAYER_ACROSS, s, green + across);
}
MT_PASS(rcd_at_green, bayer_args)
