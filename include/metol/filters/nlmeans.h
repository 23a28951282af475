/* Non-local means of three planes. A module's program includes "filters/nlmeans.cl". */
#pragma once

#include "kernels/filters/nlmeans.h"
#include "metol/types.h"

typedef struct {
    nlm_patch patch;
    nlm_channel_args channels;
    int search; /* the side of the square of candidates; an even one extends up and left */
    /* The candidate (i, j) lies at spacing * (i + scattering * (i^3 + 7 i sqrt|j|) / 6) along x,
     * and likewise along y. */
    double spacing, scattering;
    /* darktable's kind: a rough exponential, and no candidates from past the picture's edge. */
    gboolean is_rough;

    mt_image offsets; /* set by mt_nlmeans_commit(): a plane for each member of nlm_offset */
} mt_nlmeans;

/* Equal channels, filtered fully and not clamped. */
#define MT_NLMEANS_PLAIN ((nlm_channel_args){{1, 1, 1}, {1, 1, 1}, -G_MAXFLOAT, G_MAXFLOAT})

/* Also declares the piece's footprint. */
void mt_nlmeans_commit(mt_nlmeans *filter, mt_piece *piece);
/* in.rect holds out.rect and the piece's halo. */
void mt_nlmeans_run(mt_tile *tile, mt_target target, const mt_nlmeans *filter, mt_image in,
                    mt_image out);
