/* The parameter block of lut3d, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    char filepath[512];
    int colorspace, interpolation;
    int nb_keypoints; /* of a table that G'MIC has compressed */
    guint16 c_clut[6144];
    char lutname[128];
} params;

enum {
    TETRAHEDRAL,
    TRILINEAR,
    PYRAMID,
};

extern const mt_description description;
