/* The parameter block of invert, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float color[4]; /* the last is for a sensor with four colours; otherwise it may be NaN */
} params;

extern const mt_description description;
