/* The parameter block of basicadj, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float black_point, exposure, hlcompr, hlcomprthresh, contrast;
    int preserve_colors;
    float middle_grey, brightness, saturation, vibrance, clip;
} params;

#define USUAL_GREY 0.1842

extern const mt_description description;
