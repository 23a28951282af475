/* The parameter block of lowlight, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    NODES = 6
};

typedef struct {
    float blueness;
    float transition_x[NODES], transition_y[NODES];
} params;

extern const mt_description description;
