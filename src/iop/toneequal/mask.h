/* The tone equaliser's mask. Its filter is wide, so the analysis runs it on a lattice, and a pixel
 * needs only the models that this leaves around it. A piece's data starts with a `masking`. */
#pragma once

#include "metol/filters/lattice.h"

#include "toneequal.h"

enum {
    MOST_ROUNDS = 20
};

typedef struct {
    toneequal_args args;
    gboolean by_geomean, is_eigf, is_averaged;
    int radius, rounds; /* no rounds leave the brightness as it is */

    float spacing;
    mt_lattice lattice;
    mt_image samples;
    mt_image models[MOST_ROUNDS]; /* each round's for EIGF, and otherwise only the last round's */
} masking;

/* Makes the tables for the settings in the first group of fields. */
void mask_commit(mt_piece *piece);
gboolean mask_analyse(mt_piece *piece, GError **error);
mt_image mask_of_tile(mt_tile *tile, mt_target target);
