/* The parameter block of cacorrectrgb, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    STANDARD,
    DARKEN,
    BRIGHTEN
};

typedef struct {
    int guide_channel;
    float radius, strength;
    int mode;
    gboolean refine_manifolds;
} params;

extern const mt_description description;
