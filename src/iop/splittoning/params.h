/* The parameter block of splittoning, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float shadow_hue, shadow_saturation, highlight_hue, highlight_saturation;
    float balance, compress;
} params;

extern const mt_description description;
