/* The parameter block of nlmeans, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float radius, strength, luma, chroma;
} params;

extern const mt_description description;
