/* The parameter block of sharpen, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float radius, amount, threshold;
} params;

extern const mt_description description;
