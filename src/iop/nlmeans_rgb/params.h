/* The parameter block of nlmeans_rgb, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int patch_size, search_area;
    float sigma;
    gboolean clamp;
} params;

extern const mt_description description;
