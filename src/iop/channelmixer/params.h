/* The parameter block of channelmixer, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    HUE,
    SATURATION,
    LIGHTNESS,
    RED,
    GREEN,
    BLUE,
    GREY,
    OUTPUTS
};

typedef struct {
    float red[OUTPUTS], green[OUTPUTS], blue[OUTPUTS];
    int algorithm_version;
} params;

enum {
    CLIPPING,
    UNBOUNDED
};

extern const mt_description description;
