/* Highlight reconstruction; kernels/rebuild.h explains it. A piece's data starts with a
 * `rebuilding`. */
#pragma once

#include "kernels/rebuild.h"
#include "params.h"

enum {
    MOST_PASSES = 11
};

typedef struct {
    rebuild_args args;
    int passes; /* 0 if nothing is rebuilt */
    int distribution;
    int scales, fine_scales, shift;
    mt_image wide[MOST_PASSES]; /* each pass's sum of the other scales, in cells of 2^shift */
    int surveyed;               /* the pass that the analysis is at */
} rebuilding;

void rebuild_commit(mt_piece *piece, const params *p);
gboolean rebuild_analyse(mt_piece *piece, GError **error);
/* The tile's input as the curve is to see it. */
mt_image rebuild_run(mt_tile *tile, mt_target target);
