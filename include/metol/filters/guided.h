/* Smooths a plane within the edges of a colour picture. A wide filter fits its model at a lower
 * resolution, as in He and Sun's fast variant. A module's program includes "filters/guided.cl". */
#pragma once

#include "kernels/filters/guided.h"
#include "metol/types.h"

typedef struct {
    int halo;
    int cell, radius; /* the pixels along a sample of the fit, and the window's radius in those */
    guided_args args;
} mt_guided;

/* The window is 2 * radius + 1 pixels wide. */
mt_guided mt_guided_plan(int radius, guided_args args);

/* `out` may be the memory of `in`. in.rect holds out.rect and its halo as far as the picture goes,
 * and no further, and `guide` holds as much. */
void mt_guided_run(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                   mt_image in, mt_image out);

/* The same in three stages, so that a wide filter can keep its fit instead of having a halo.
 * `moments` are GUIDED_MOMENTS planes of cells, and are used up; `fit` has GUIDED_FIT planes. */
void mt_guided_measure(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                       mt_image in, mt_image moments);
void mt_guided_fit(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image moments,
                   mt_image fit);
void mt_guided_apply(mt_tile *tile, mt_target target, const mt_guided *filter, mt_image guide,
                     mt_image fit, mt_image out);
