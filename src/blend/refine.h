/* Feathering, blurring and the tone curve of a mask.
 *
 * A narrow filter runs in each tile, over a halo. A wide one works on cells anyway, so an analysis
 * pass finds its result for the whole picture, and tiles only enlarge that. */
#pragma once

#include "mask.h"
#include "metol/filters/blur.h"
#include "metol/filters/guided.h"

typedef struct {
    gboolean feathers; /* or else blurs */
    int halo, cell;
    gboolean is_held;
    mt_image gathered, held;
} refining_stage;

typedef struct {
    raw_mask raw;
    int count;
    refining_stage stages[2];
    mt_blur blur;
    mt_guided feather;
    gboolean is_guided_by_output;
    mask_tone tone; /* without a gain for none */
} refined_mask;

/* What the mask after some stages takes. */
typedef struct {
    int halo;
    gboolean reads_output;
} mask_needs;

void refined_mask_commit(refined_mask *self, const mt_piece *piece, const mt_blend_params *p);
mask_needs refined_mask_needs(const refined_mask *self, int stages);
/* A part of `area` outside of which the mask is 0. */
mt_rect refined_mask_extent(const refined_mask *self, mt_rect area, mt_rect frame);
/* The layers hold the mask's halo, as far as the picture goes. */
void refined_mask_make(const refined_mask *self, const layers *l, mt_image mask);

/* For a held stage, in this order: its tables, each tile's cells, and then the filter. */
void refined_mask_allocate(refined_mask *self, mt_piece *piece, int stage);
void refined_mask_gather(const refined_mask *self, const layers *l, int stage, mt_rect area);
void refined_mask_solve(const refined_mask *self, mt_tile *tile, mt_target target, int stage);
