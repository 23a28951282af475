/* The parameter block of censorize, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float radius_1, pixelate, radius_2, noise;
} params;

extern const mt_description description;
