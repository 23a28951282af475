/* The parameter block of sigmoid, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float middle_grey_contrast, contrast_skewness, display_white_target, display_black_target;
    int color_processing;
    float hue_preservation;
    float red_inset, red_rotation, green_inset, green_rotation, blue_inset, blue_rotation, purity;
    int base_primaries;
} params;

enum {
    PER_CHANNEL,
    RGB_RATIO
};

extern const mt_description description;
