/* What the two ways of running an iteration share. */
#pragma once

#include "metol/iop.h"

#include "diffuse.h"

enum {
    MOST_SCALES = 10,
    MOST_ROLLED_SCALES = 5, /* more would reach too far for a block */
};

typedef struct {
    int iterations, scales;
    gboolean band_has_edges;
    diffuse_mask_args mask;
    diffuse_args args[MOST_SCALES];
} diffusion;

/* The steps of diffusion reach this far, and the blurs twice as far. */
static inline int step_reach(int scales)
{
    return (1 << CLAMP(scales, 0, 30)) - 1;
}

static inline mt_rect around(const mt_tile *tile, mt_rect rect, int by)
{
    return mt_rect_intersect(mt_rect_grow(rect, by, by), mt_signal_frame(&tile->piece->in));
}

/* One iteration without a mask, on the CPU. It first clamps its input to `bounds`. */
void iterate_in_blocks(mt_tile *tile, mt_image in, plane_bounds bounds, mt_image out);
