/* The parameter block of colorbalance, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

/* Each array has a common factor, and then red, green and blue. */
typedef struct {
    int mode;
    float lift[4], gamma[4], gain[4];
    float saturation, contrast, grey, saturation_out;
} params;

enum {
    LIFT_GAMMA_GAIN,
    SLOPE_OFFSET_POWER,
    LEGACY
};

enum {
    V1_SIZE = 12 * sizeof(float),
    V2_SIZE = offsetof(params, saturation_out)
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
