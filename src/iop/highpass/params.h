/* The parameter block of highpass, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float sharpness, contrast;
} params;

extern const mt_description description;
