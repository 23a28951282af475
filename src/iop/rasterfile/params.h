/* The parameter block of rasterfile, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int mode; /* a bit for each of red, green and blue */
    char path[2048], file[2048];
} params;

extern const mt_description description;
