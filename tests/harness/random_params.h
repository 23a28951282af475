/* Seeded random values for a module's parameters, from its table alone. */
#pragma once

#include "metol/iop.h"

typedef enum {
    WITHIN_SLIDERS, /* what a photographer would set */
    ANYWHERE,       /* the whole range, and often its ends */
} random_reach;

/* Sets one element. Leaves alone text, and fields without effect. */
void randomise_value(const mt_param *param, void *block, int index, random_reach reach, GRand *rng);
/* Changes about half of the fields. */
void randomise_params(const mt_module_info *module, void *block, random_reach reach, GRand *rng);
/* The fields in which two blocks differ, as options for metol-cli. Free with g_free. */
char *describe_changes(const mt_module_info *module, const void *before, const void *after);
