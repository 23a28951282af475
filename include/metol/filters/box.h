/* The mean, least or greatest value in a square of 2 * radius + 1, in time that grows with the
 * radius's logarithm. A module's program includes "filters/box.cl". */
#pragma once

#include "kernels/pass.h"
#include "metol/types.h"

typedef enum {
    MT_BOX_MEAN,
    MT_BOX_LEAST,
    MT_BOX_GREATEST,
} mt_box_kind;

/* Filters each plane of `out`, which may be the memory of `in`. in.rect holds out.rect and `radius`
 * around it as far as the picture goes, and no further: what lies past it does not count. */
void mt_box_run(mt_tile *tile, mt_target target, mt_box_kind kind, int radius, mt_image in,
                mt_image out);
/* The same for the mean of gain * in * aux, without storing that. `aux` may be MT_NO_IMAGE. */
void mt_box_moment(mt_tile *tile, mt_target target, int radius, mt_io io, float gain);
