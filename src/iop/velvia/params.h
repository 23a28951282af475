/* The parameter block of velvia, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float strength, bias;
} params;

extern const mt_description description;
