/* The parameter block of negadoctor, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

/* The fourth value of each colour is unused. */
typedef struct {
    int film_stock;
    float Dmin[4], wb_high[4], wb_low[4];
    float D_max, offset, black, gamma, soft_clip, exposure;
} params;

enum {
    BLACK_AND_WHITE,
    COLOUR
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
