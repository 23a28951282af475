/* The input profile's parameter block. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int type;
    char filename[512];
    int intent, normalize;
    gboolean blue_mapping;
    int type_work;
    char filename_work[512];
} params;

extern const mt_legacy_step colorin_legacy_params[];
extern const mt_description description;
