/* The parameter block of bilateral, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float radius, reserved, red, green, blue;
} params;

extern const mt_description description;
