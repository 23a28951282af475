/* The parameter block of colorcorrection, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float hia, hib, loa, lob, saturation;
} params;

extern const mt_description description;
