/* A drawn shape in the sensor's pixels, as the kernels of drawing.h take it. */
#pragma once

#include "kernels/filters/drawing.h"
#include "metol/filters/origins.h"

typedef struct {
    drawing_lines lines;
    mt_bounds stroked, filled; /* where each can change a pixel */
} mt_stretch;

typedef struct mt_figure {
    mt_shape_kind kind;
    mt_bounds bounds; /* it is 0 outside them */
    drawing_oval oval;
    drawing_ramp ramp;
    GArray *stretches;  /* of mt_stretch, for a path or a brush */
    GPtrArray *members; /* of mt_figure, for a group */

    /* As a member of a group. */
    drawing_member joining;
    gboolean acts_everywhere; /* also outside its bounds */
} mt_figure;

/* darktable samples a mask more coarsely than a retouched spot. */
typedef enum {
    MT_FIGURE_MASK, /* which needs piece->exported */
    MT_FIGURE_SPOT,
} mt_figure_role;

/* It lives as long as the piece. NULL if the shape is, or holds nothing to draw. */
const mt_figure *mt_figure_new(mt_piece *piece, const mt_shape *shape, mt_figure_role role);
