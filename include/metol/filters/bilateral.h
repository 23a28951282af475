/* Smooths a plane of lightness within its edges, or does the opposite. A wide filter keeps its grid
 * from an analysis, and then has no halo. A module's program includes "filters/bilateral.cl". */
#pragma once

#include "kernels/filters/bilateral.h"
#include "metol/types.h"

typedef struct {
    bilateral_args args;
    mt_image kept; /* no data if each tile gathers its own grid */
} mt_bilateral;

/* `width` is in pixels and `range` in L*. A `detail` of -1 smooths, and one above 0 adds contrast.
 */
mt_bilateral mt_bilateral_plan(mt_rect frame, float width, float range, float detail);
/* The same for a piece's input. Also declares its footprint. */
mt_bilateral mt_bilateral_commit(mt_piece *piece, float width, float range, float detail);

/* For analyse(). The hooks call mt_bilateral_gather(), and run only if the grid is kept. */
gboolean mt_bilateral_analyse(mt_piece *piece, const mt_bilateral *filter,
                              void (*process)(mt_tile *tile), void (*process_cl)(mt_tile *tile),
                              GError **error);
/* In both, `lightness` covers mt_tile_picture(). `out` may be its memory. */
void mt_bilateral_gather(mt_tile *tile, mt_target target, const mt_bilateral *filter,
                         mt_image lightness);
void mt_bilateral_run(mt_tile *tile, mt_target target, const mt_bilateral *filter,
                      mt_image lightness, mt_image out);
