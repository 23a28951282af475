/* The parameter block of dngcorrect, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    gboolean levels, opcodes;
} params;

extern const mt_description description;
