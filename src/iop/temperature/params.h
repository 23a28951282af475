/* The parameter block of temperature, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float red, green, blue, various;
    int preset;
} params;

enum {
    UNKNOWN = -1,
    USER = 2,
    D65_LATE = 4
};

extern const mt_description description;
