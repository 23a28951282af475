/* The parameter block of blurs, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    LENS,
    MOTION,
    GAUSSIAN
};

typedef struct {
    int type, radius, blades;
    float concavity, linearity, rotation;
    float angle, curvature, offset;
} params;

extern const mt_description description;
