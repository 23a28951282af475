/* The parameter block of graduatednd, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    float density, hardness, rotation, offset, hue, saturation;
} params;

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
extern const mt_handles_role handles;
