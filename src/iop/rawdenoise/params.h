/* The parameter block of rawdenoise, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    BANDS = 5,
    CURVES = 4, /* for all colours, and for each */
};

/* The curves run from the coarsest band to the finest. */
typedef struct {
    float threshold;
    float x[CURVES * BANDS], y[CURVES * BANDS];
} params;

extern const mt_description description;
