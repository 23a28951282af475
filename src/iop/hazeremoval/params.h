/* The parameter block of hazeremoval, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float strength, distance;
    gboolean compatibility_mode, adaptive;
} params;

extern const mt_description description;
