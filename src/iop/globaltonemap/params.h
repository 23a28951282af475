/* The parameter block of globaltonemap, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int operator;
    float bias, max_light; /* of Drago's curve */
    float detail;
} params;

enum {
    REINHARD,
    FILMIC,
    DRAGO
};

extern const mt_description description;
