/* The parameter block of shadhi, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    GAUSSIAN,
    BILATERAL
};

typedef struct {
    int order;
    float radius, shadows, whitepoint, highlights, reserved2, compress;
    float shadows_ccorrect, highlights_ccorrect;
    int flags;
    float low_approximation;
    int shadhi_algo;
} params;

extern const mt_description description;
