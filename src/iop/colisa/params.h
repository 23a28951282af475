/* The parameter block of colisa, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float contrast, brightness, saturation;
} params;

extern const mt_description description;
