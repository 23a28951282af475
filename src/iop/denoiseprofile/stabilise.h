/* Into and out of the space in which noise has a standard deviation of 1. */
#pragma once

#include "metol/signal.h"

#include "kernels/stabilise.h"
#include "params.h"

typedef struct {
    denoise_forward_args forward;
    denoise_inverse_args inverse;
    gboolean is_anscombe;
} stabiliser;

stabiliser stabiliser_for(const params *p, const mt_signal *signal, gboolean for_wavelets);
/* Both may work in place. */
void stabilise(mt_tile *tile, mt_target target, const stabiliser *s, mt_image in, mt_image out);
void restore(mt_tile *tile, mt_target target, const stabiliser *s, mt_image in, mt_image out);
