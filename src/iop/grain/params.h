/* The parameter block of grain, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int channel;
    float scale, strength, midtones_bias;
} params;

extern const mt_description description;
