/* The parameter block of equalizer, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    CURVES = 3,
    NODES = 6
};

typedef struct {
    float equalizer_x[CURVES * NODES], equalizer_y[CURVES * NODES];
} params;

extern const mt_description description;
