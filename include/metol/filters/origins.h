/* Where each pixel of a module's input comes from, before the warps between. The host traces a
 * coarse grid once, and tiles interpolate it. A module's program includes "filters/planes.cl". */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

/* Bounds in the coordinates of the origin. */
typedef struct {
    double left, top, right, bottom;
} mt_bounds;

#define MT_NOWHERE ((mt_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define MT_EVERYWHERE ((mt_bounds){-INFINITY, -INFINITY, INFINITY, INFINITY})

static inline mt_bounds mt_bounds_around(double x, double y, double reach)
{
    return (mt_bounds){x - reach, y - reach, x + reach, y + reach};
}

static inline mt_bounds mt_bounds_hull(mt_bounds a, mt_bounds b)
{
    return (mt_bounds){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom)};
}

static inline gboolean mt_bounds_meet(mt_bounds a, mt_bounds b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/* The grid for mt_piece_trace(). `anchor` is the point within a pixel that stands for it, on both
 * sides: 0 for its corner, and 0.5 for its centre. */
mt_image mt_origins_new(mt_piece *piece, const mt_piece *origin, double anchor);
/* The same for the centres of pixels in `area`, which a piece between the two has copied there from
 * `shift` away. */
mt_image mt_origins_new_copied(mt_piece *piece, mt_rect area, const mt_piece *copier,
                               mt_point shift, const mt_piece *origin);
/* Scratch with x and y for each pixel of `area`. */
mt_image mt_origins_of(mt_tile *tile, mt_target target, mt_image grid, mt_rect area);
/* Bounds that hold the origins of all of `area`. */
mt_bounds mt_origins_bounds(mt_image grid, mt_rect area);
/* A part of `area` that holds all of its pixels that come from within `bounds`. */
mt_rect mt_origins_find(mt_image grid, mt_rect area, mt_bounds bounds);
