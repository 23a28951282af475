/* The parameter block of monochrome, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float a, b, size, highlights;
} params;

extern const mt_description description;
