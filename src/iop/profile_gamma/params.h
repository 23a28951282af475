/* The parameter block of profile_gamma, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    int mode;
    float linear, gamma;
    float dynamic_range, grey_point, shadows_range, security_factor;
} params;

enum {
    LOGARITHM,
    GAMMA
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
