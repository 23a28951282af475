/* The parameter block of diffuse, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int iterations;
    float sharpness;
    int radius;
    float regularization, variance_threshold;
    float anisotropy_first, anisotropy_second, anisotropy_third, anisotropy_fourth;
    float threshold, first, second, third, fourth;
    int radius_center;
} params;

extern const mt_description description;
