/* A whole module that rotates or changes the perspective. Its data starts with a warp_projection,
 * its program is "filters/warp.cl", and these are its hooks. */
#pragma once

#include "kernels/filters/warp.h"
#include "metol/colour.h"
#include "metol/filters/warp.h"

/* All in the pixel indices of a full-size render. */
typedef struct {
    int width, height; /* of the output */
    mt_point shift, keystone;
    mt_matrix matrix;
    double anchor; /* the point within a pixel that stands for it: 0 or 0.5 */
} mt_projection;

static inline mt_matrix mt_translation(double x, double y)
{
    return (mt_matrix){{{1, 0, x}, {0, 1, y}, {0, 0, 1}}};
}

static inline mt_point mt_project(mt_matrix matrix, double x, double y)
{
    const mt_vector ray = mt_matrix_apply(matrix, (mt_vector){{x, y, 1}});
    return (mt_point){ray.v[0] / ray.v[2], ray.v[1] / ray.v[2]};
}

void mt_projection_commit(mt_piece *piece, const mt_projection *projection);
mt_rect mt_projection_input(const mt_piece *piece, mt_rect out);
/* Of the input, for a rectangle of output between two points. */
mt_bounds mt_projection_bounds(const mt_piece *piece, mt_point from, mt_point to);
void mt_projection_trace(const mt_piece *piece, mt_point *points, gsize count);
void mt_projection_process(mt_tile *tile);
void mt_projection_process_cl(mt_tile *tile);
