/* The parameter block of vibrance, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float amount;
} params;

extern const mt_description description;
