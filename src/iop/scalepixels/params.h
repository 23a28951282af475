/* The parameter block of scalepixels, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float pixel_aspect_ratio;
} params;

extern const mt_description description;
