/* A mask before it is refined: drawn or reused, times detail, times its channels' ranges. */
#pragma once

#include "kernels/detail.h"
#include "metol/filters/figure.h"
#include "metol/ports.h"
#include "parametric.h"

enum {
    DETAILS_HALO = 5 /* of the gradient and its softening */
};

/* A plane that an earlier piece gives. */
typedef struct {
    const mt_port *port; /* NULL for none */
    mt_image origins;
    mask_line line;
} borrowed_plane;

typedef struct {
    const mt_shape *shape;
    const mt_figure *figure; /* NULL for an even `level` */
    mt_image origins;
    float level;
    gboolean inverts_figure;
    borrowed_plane raster, details;
    gboolean lacks_raster; /* no earlier module gives the mask that it should reuse */
    mt_detail_args detail_args;
    parametric channels;
    gboolean is_inclusive;
    mask_line last; /* the inversion and the opacity */
} raw_mask;

void raw_mask_commit(raw_mask *self, mt_piece *piece, const mt_blend_params *p,
                     gboolean ignores_shapes);
/* A part of `area` outside of which the mask is 0. */
mt_rect raw_mask_extent(const raw_mask *self, mt_rect area);
void raw_mask_make(const raw_mask *self, const layers *l, mt_image mask);
