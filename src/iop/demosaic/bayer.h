/* The Bayer methods, which work on the planes of kernels/demosaic/bayer.h. */
#pragma once

#include "kernels/demosaic/bayer.h"
#include "metol/iop.h"

typedef struct {
    int halo;   /* in pixels */
    int margin; /* the pairs of columns that its steps read to either side */
    int planes;
    gboolean works_on_unit_range; /* its input is scaled to 0..1, and cut off at 0 */
    /* Completes the planes, io.aux, within `pairs`. */
    void (*interpolate)(mt_tile *tile, mt_target target, mt_io io, mt_rect pairs,
                        const bayer_args *args);
} bayer_method;

extern const bayer_method bayer_rcd, bayer_ppg, bayer_ppg_with_median;

bayer_args bayer_args_for(const bayer_method *method, const mt_signal *in);
mt_rect bayer_input(const bayer_method *method, mt_rect out);
void bayer_demosaic(const bayer_method *method, mt_tile *tile, mt_target target,
                    const bayer_args *args);
