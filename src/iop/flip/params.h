/* The parameter block of flip, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int orientation;
} params;

enum {
    AS_EXIF_SAYS = -1
};

extern const mt_description description;
