/* The parameter block of clahe, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int tiles_x, tiles_y;
    float clip_limit;
    int bins;
    gboolean luma_only;
    gboolean sliding; /* the method of darktable's retired module, which reads only these two: */
    float radius, slope;
} params;

extern const mt_description description;
