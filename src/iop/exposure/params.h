/* The parameter block of exposure, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int mode;
    float black, exposure;
    float deflicker_percentile, deflicker_target_level;
    gboolean compensate_exposure_bias, compensate_hilite_pres;
} params;

enum {
    MANUAL,
    DEFLICKER
};

extern const mt_description description;
