/* The parameter block of levels, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int mode;
    float black, gray, white; /* of the automatic mode */
    float levels[3];
} params;

enum {
    MANUAL,
    AUTOMATIC
};

extern const mt_description description;
