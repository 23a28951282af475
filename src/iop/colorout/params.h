/* The parameter block of colorout, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int type;
    char filename[512];
    int intent;
} params;

extern const mt_description description;
