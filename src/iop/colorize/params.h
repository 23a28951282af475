/* The parameter block of colorize, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float hue, saturation, source_lightness_mix, lightness;
    int version;
} params;

enum {
    ADOBE_RGB = 1,
    SRGB
};

extern const mt_description description;
