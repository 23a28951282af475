/* The parameter block of bloom, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float size, threshold, strength;
} params;

extern const mt_description description;
