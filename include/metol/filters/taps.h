/* A filter of any shape, as a list of its taps. A module's program includes "filters/taps.cl". */
#pragma once

#include "kernels/filters/taps.h"
#include "metol/types.h"

/* A table of one tap or more, which belongs to the piece. */
mt_image mt_taps_new(mt_piece *piece, const mt_tap *taps, int count);
/* Fills the first plane of `out`. `in` must hold every sample that the taps reach. */
void mt_taps_run(mt_tile *tile, mt_target target, mt_image taps, mt_image in, mt_image out);
