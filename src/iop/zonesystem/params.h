/* The parameter block of zonesystem, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    MOST_BORDERS = 24,
    UNSET = -1, /* a border that follows its neighbours */
};

typedef struct {
    int size; /* the number of borders, with black and white */
    float zone[MOST_BORDERS + 1];
} params;

extern const mt_description description;
