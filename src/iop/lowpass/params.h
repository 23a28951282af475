/* The parameter block of lowpass, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    GAUSSIAN,
    BILATERAL
};

typedef struct {
    int order;
    float radius, contrast, brightness, saturation;
    int lowpass_algo, unbound;
} params;

extern const mt_description description;
