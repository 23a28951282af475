/* A mask before it is refined: drawn or reused, times detail, times its channels' ranges. */
#pragma once

#include "borrowed.h"
#include "metol/filters/figure.h"
#include "parametric.h"

typedef struct {
    const mt_shape *shape;
    const mt_figure *figure; /* NULL for an even `level` */
    mt_image origins;
    float level;
    gboolean inverts_figure;
    borrowed_plane raster, details;
    gboolean lacks_raster; /* no earlier module gives the mask that it should reuse */
    parametric channels;
    gboolean is_inclusive;
    mask_line last; /* the inversion and the opacity */
} raw_mask;

void raw_mask_commit(raw_mask *self, mt_piece *piece, const mt_blend_params *p,
                     gboolean ignores_shapes);
/* A part of `area` outside of which the mask is 0. */
mt_rect raw_mask_extent(const raw_mask *self, mt_rect area);
void raw_mask_make(const raw_mask *self, const layers *l, mt_image mask);
