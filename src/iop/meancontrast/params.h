/* The parameter block of meancontrast, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float factor;
    gboolean clamp;
    float min, max;
} params;

extern const mt_description description;
