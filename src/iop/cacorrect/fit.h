/* From the blocks' sums to smooth fields of shifts. */
#pragma once

#include "metol/signal.h"

enum {
    FIELDS = 4,    /* red down and across, and blue down and across */
    CELL_SHIFT = 4 /* sums are gathered in cells of 2^this pixels, which divide a block */
};

/* What one round of fitting hands to the next. It starts as zeros. */
typedef struct {
    double count[FIELDS], sum[FIELDS], squares[FIELDS]; /* of the plausible shifts so far */
    gboolean is_linear;
} fitter;

/* `terms` has the means of ca_terms() over the cells, in three planes for each field. Fills
 * `shifts` for ca_shift_at(), or returns false if too few blocks tell anything. */
gboolean fit_shifts(fitter *f, const mt_signal *signal, mt_image terms, mt_image shifts);
