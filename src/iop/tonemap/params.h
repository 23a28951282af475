/* The parameter block of tonemap, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float contrast, Fsize;
} params;

extern const mt_description description;
