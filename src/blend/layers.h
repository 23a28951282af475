/* A module's input and output in the space that they are blended in. */
#pragma once

#include "metol/iop.h"

typedef struct {
    mt_tile *tile;
    mt_target target;
    mt_image in, out; /* `out` has no data until the module has run */
} layers;

/* A formula from one image into another, on the layers' target. */
#define LAYERS_CONVERT(l, formula, from, to, args)                 \
    do {                                                           \
        if ((l)->target == MT_ON_DEVICE)                           \
            MT_LAUNCH_FORMULA((l)->tile, formula, from, to, args); \
        else                                                       \
            MT_RUN_FORMULA(formula, from, to, args);               \
    } while (0)
