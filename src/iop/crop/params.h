/* The parameter block of crop, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float cx, cy, cw, ch;
    int ratio_n, ratio_d;
} params;

extern const mt_description description;
