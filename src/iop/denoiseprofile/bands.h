/* Denoising by wavelets. */
#pragma once

#include "stabilise.h"

/* It is the start of the piece's data, so that an analysis's hooks find it. */
typedef struct {
    stabiliser stabiliser;
    int scales;
    mt_rgb force[BANDS], thresholds[BANDS]; /* by scale, from fine to coarse */
    mt_image grid, energy;                  /* for the analysis */
} band_filter;

gboolean bands_commit(band_filter *filter, mt_piece *piece, const params *p, GError **error);
gboolean bands_analyse(mt_piece *piece, GError **error);
void bands_run(mt_tile *tile, mt_target target, const band_filter *filter);
