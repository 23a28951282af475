/* The parameter block of graduatednd, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float density, hardness, rotation, offset, hue, saturation;
} params;

extern const mt_description description;
