/* What the Bayer methods share: the planes of kernels/bayer.h. */
#pragma once

#include "kernels/bayer.h"
#include "stage.h"

/* A stage's halo_x, if its steps read this many pairs of columns to either side. */
#define BAYER_HALO_X(pairs) (2 * (pairs) + 1)

typedef struct {
    const demosaic_job *job;
    bayer_args args;
    mt_io io;      /* the planes are its `aux` */
    mt_rect pairs; /* those that hold the output */
} bayer_work;

typedef enum {
    BAYER_AS_IT_IS,
    BAYER_UNIT_RANGE, /* scaled to 0..1, and cut off at 0 */
} bayer_range;

bayer_args bayer_args_for(const mt_signal *in, bayer_range range);
/* The pairs of columns that hold these pixels. */
mt_rect bayer_pairs_of(mt_rect pixels);
/* Sorts the mosaic into planes. */
bayer_work bayer_begin(const demosaic_job *job, int planes, bayer_range range);
/* Gathers the output from them. */
void bayer_finish(const bayer_work *work);

/* A step over the output and as many more pairs and rows as later steps read. */
#define BAYER_STEP(work, step, more_pairs, more_rows)                                          \
    DEMOSAIC_INNER_STEP((work)->job, step, mt_rect_grow((work)->pairs, more_pairs, more_rows), \
                        (work)->io, &(work)->args)
