/* The parameter block of soften, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float size, saturation, brightness, amount;
} params;

extern const mt_description description;
