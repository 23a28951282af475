/* The parameter block of rgblevels, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int autoscale, preserve_colors;
    float levels[9];
} params;

enum {
    LINKED,
    INDEPENDENT
};

extern const mt_description description;
