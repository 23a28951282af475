/* The parameter block of overlay, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/filters/placement.h"

typedef struct {
    mt_placement placement;
    int imgid; /* in darktable's library */
    char filename[1024];
    int reserved[6];
} params;

extern const mt_description description;
