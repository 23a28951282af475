/* The parameter block of clahe, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int tiles_x, tiles_y;
    float clip_limit;
    int bins;
    gboolean luma_only;
} params;

extern const mt_description description;
