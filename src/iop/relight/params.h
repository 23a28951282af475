/* The parameter block of relight, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float ev, center, width;
} params;

extern const mt_description description;
