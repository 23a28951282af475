/* The parameter block of cacorrect, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

#include "fit.h"

enum {
    MOST_ROUNDS = 5,
    CELL = 1 << CELL_SHIFT,
    MEASURING_HALO = 10,
};

typedef struct {
    gboolean avoidshift;
    int iterations;
} params;

extern const mt_description description;
