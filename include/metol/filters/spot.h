/* A drawn shape that marks a spot to be covered, placed in a module's input as darktable places it.
 * A module's program includes "filters/drawing.cl". */
#pragma once

#include "metol/filters/figure.h"
#include "metol/filters/rays.h"

/* The piece owns what it points to. */
typedef struct {
    const mt_figure *figure; /* for a circle or an ellipse, to be drawn with mt_draw() */
    const mt_rays *rays;     /* and for a path or a brush */
    /* Its bounds and its source's, with the corner and the size rounded towards zero. */
    mt_rect box, source_box;
    mt_point shift; /* from its source to it */
    int dx, dy;     /* the same in whole pixels */
} mt_spot;

/* False for a shape that cannot be a spot: a group, a gradient, or one without points. */
gboolean mt_spot_init(mt_spot *spot, mt_piece *piece, const mt_shape *shape);
/* Where a shape's position lies in the piece's input. */
mt_point mt_spot_project(const mt_piece *piece, const float position[2]);
/* The part of `area` that lies within the picture, and whose source does. */
mt_rect mt_spot_with_source(const mt_spot *spot, const mt_piece *piece, mt_rect area);

static inline mt_rect mt_spot_source(const mt_spot *spot, mt_rect area)
{
    return (mt_rect){area.x - spot->dx, area.y - spot->dy, area.width, area.height};
}
