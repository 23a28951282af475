/* The parameter block of hotpixels, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float strength, threshold;
    gboolean markfixed, permissive;
} params;

extern const mt_description description;
