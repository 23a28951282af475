/* The parameter block of colorchecker, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    MOST_PATCHES = 49
};

typedef struct {
    float source_L[MOST_PATCHES], source_a[MOST_PATCHES], source_b[MOST_PATCHES];
    float target_L[MOST_PATCHES], target_a[MOST_PATCHES], target_b[MOST_PATCHES];
    int num_patches;
} params;

extern const mt_description description;
