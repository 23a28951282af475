/* The parameter block of defringe, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    GLOBAL_AVERAGE,
    LOCAL_AVERAGE,
    STATIC
};

typedef struct {
    float radius, thresh;
    int op_mode;
} params;

extern const mt_description description;
