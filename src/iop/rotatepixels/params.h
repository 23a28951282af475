/* The parameter block of rotatepixels, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int rx, ry;
    float angle;
} params;

extern const mt_description description;
