/* The parameter block of rawprepare, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int left, top, right, bottom;
    guint16 raw_black_level_separate[4];
    guint16 raw_white_point;
    int flat_field;
} params;

extern const mt_description description;
