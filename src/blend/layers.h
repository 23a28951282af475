/* A module's input and output in the space that they are blended in. */
#pragma once

#include "metol/iop.h"

typedef struct {
    mt_tile *tile;
    mt_target target;
    mt_image in, out; /* `out` has no data until the module has run */
} layers;
