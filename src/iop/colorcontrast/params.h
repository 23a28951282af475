/* The parameter block of colorcontrast, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float a_steepness, a_offset, b_steepness, b_offset;
    gboolean unbound;
} params;

extern const mt_description description;
