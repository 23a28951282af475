/* The parameter block of colorreconstruct, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    PREFERS_NOTHING,
    PREFERS_CHROMA,
    PREFERS_HUE
};

typedef struct {
    float threshold, spatial, range, hue;
    int precedence;
} params;

extern const mt_description description;
