/* The parameter block of spots, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    MOST_SPOTS = 64
};

enum {
    SQUARE = 1, /* a circle stands for the soft square around it */
    DRAWN
};

/* darktable matches the kinds with the members of the module's group by their order. */
typedef struct {
    int clone_id[MOST_SPOTS], clone_algo[MOST_SPOTS];
} params;

extern const mt_description description;
