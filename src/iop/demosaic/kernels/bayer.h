/* A Bayer mosaic sorted into planes of half the width: one for its green sites and one for the
 * red and blue, here called chroma sites. Steps then run over pairs of columns, each pair holding
 * one site of either kind, and every load is contiguous. */
#pragma once

#include "kernels/pass.h"

/* The planes of `aux`. A method puts its own after these. */
enum {
    BAYER_CHROMA,    /* the mosaic at chroma sites */
    BAYER_GREEN,     /* the mosaic at green sites */
    BAYER_NEW_GREEN, /* at chroma sites: green */
    BAYER_OPPOSITE,  /* at chroma sites: blue at red, and red at blue */
    BAYER_ALONG,     /* at green sites: the colour of the chroma sites in their row */
    BAYER_ACROSS,    /* at green sites: the colour of those in their column */
    BAYER_PLANES,
};

typedef struct {
    int chroma_column; /* the parity of the chroma sites' columns in even rows */
    int even_colour;   /* their colour there: 0 or 2 */
    float least;       /* the input is raised to this, */
    float gain;        /* and then multiplied by this, */
    float unit;        /* and the output by this */
    float floor;       /* after it is raised to this */
    float threshold;   /* the method's own */
} bayer_args;

typedef struct {
    int pair, row;
    int column; /* within the pair: 0 or 1 */
    int kind;   /* BAYER_CHROMA or BAYER_GREEN */
} bayer_site;

MT_INLINE bayer_site bayer_site_of(const bayer_args *a, int kind, int pair, int row)
{
    const bayer_site site = {pair, row, (a->chroma_column + row + kind) & 1, kind};
    return site;
}

/* From a plane that holds the kind of site found at that offset. */
MT_INLINE float bayer_at(mt_image planes, int plane, bayer_site s, int dx, int dy)
{
    const int shift = (dx >> 1) + (dx & 1 ? s.column : 0);
    return mt_at(planes, plane, s.pair + shift, s.row + dy);
}

MT_INLINE void bayer_set(mt_image planes, int plane, bayer_site s, float value)
{
    mt_set(planes, plane, s.pair, s.row, value);
}

MT_INLINE int bayer_kind_at(bayer_site s, int dx, int dy)
{
    return s.kind ^ ((dx + dy) & 1);
}

MT_INLINE float bayer_raw(mt_image planes, bayer_site s, int dx, int dy)
{
    return bayer_at(planes, bayer_kind_at(s, dx, dy), s, dx, dy);
}

/* Measured or interpolated. */
MT_INLINE float bayer_green(mt_image planes, bayer_site s, int dx, int dy)
{
    return bayer_at(planes, bayer_kind_at(s, dx, dy) == BAYER_GREEN ? BAYER_GREEN : BAYER_NEW_GREEN,
                    s, dx, dy);
}

MT_INLINE float bayer_sides(mt_image planes, int plane, bayer_site s, int distance)
{
    return (bayer_at(planes, plane, s, 0, -distance) + bayer_at(planes, plane, s, 0, distance)) +
           (bayer_at(planes, plane, s, -distance, 0) + bayer_at(planes, plane, s, distance, 0));
}

MT_INLINE float bayer_corners(mt_image planes, int plane, bayer_site s, int distance)
{
    const int d = distance;
    return (bayer_at(planes, plane, s, -d, -d) + bayer_at(planes, plane, s, d, -d)) +
           (bayer_at(planes, plane, s, -d, d) + bayer_at(planes, plane, s, d, d));
}

/* Of two shares between axes, the one further from a half. */
MT_INLINE float bayer_more_decided(float own, float around)
{
    return mt_abs(0.5f - own) < mt_abs(0.5f - around) ? around : own;
}

MT_INLINE void bayer_sort(mt_image planes, const bayer_args *a, int pair, int row, int column,
                          float raw)
{
    mt_set(planes, (a->chroma_column + row + column) & 1, pair, row,
           a->gain * mt_max(raw, a->least));
}

MT_INLINE void bayer_split(mt_io io, const bayer_args *a, int pair, int row)
{
    MT_UNROLL
    for (int column = 0; column < 2; column++)
        bayer_sort(io.aux, a, pair, row, column, mt_at(io.in, 0, 2 * pair + column, row));
}
MT_PASS(bayer_split, bayer_args)

/* The plane that ends up with one colour of the pixels in this row and columns of x's parity. */
MT_INLINE int bayer_plane_for(const bayer_args *a, int colour, int x, int y)
{
    const bool is_green_site = (a->chroma_column + x + y) & 1;
    if (colour == 1)
        return is_green_site ? BAYER_GREEN : BAYER_NEW_GREEN;
    if (colour == (y & 1 ? 2 - a->even_colour : a->even_colour))
        return is_green_site ? BAYER_ALONG : BAYER_CHROMA;
    return is_green_site ? BAYER_ACROSS : BAYER_OPPOSITE;
}

MT_INLINE float bayer_result(mt_image planes, const bayer_args *a, int plane, int pair, int row)
{
    return a->unit * mt_max(mt_at(planes, plane, pair, row), a->floor);
}

MT_INLINE void bayer_merge(mt_io io, const bayer_args *a, int x, int y)
{
    for (int colour = 0; colour < 3; colour++)
        mt_set(io.out, colour, x, y,
               bayer_result(io.aux, a, bayer_plane_for(a, colour, x, y), x >> 1, y));
}
MT_PASS(bayer_merge, bayer_args)
