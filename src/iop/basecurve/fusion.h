/* Exposure fusion; basecurve.h explains it. Tiles compute the fine levels, and the analysis
 * the coarse ones, once. */
#pragma once

#include "metol/types.h"

#include "basecurve.h"

enum {
    MOST_EXPOSURES = 3
};

typedef struct {
    mt_norm norm;
    gboolean by_norm;
    mt_image curve;

    int count; /* of exposures; 1 is no fusion */
    float exposures[MOST_EXPOSURES];
    int levels, fine_levels;
    mt_image coarse[MOST_EXPOSURES], fused; /* at the first level past the fine ones */
} data;

/* From the tile's input to out.rect. */
void apply_curve(mt_tile *tile, mt_target target, float exposure, mt_image out);

void fusion_commit(mt_piece *piece);
gboolean fusion_analyse(mt_piece *piece, GError **error);
void fusion_run(mt_tile *tile, mt_target target);
