/* The parameter block of primaries, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float achromatic_tint_hue, achromatic_tint_purity;
    float red_hue, red_purity, green_hue, green_purity, blue_hue, blue_purity;
} params;

extern const mt_description description;
