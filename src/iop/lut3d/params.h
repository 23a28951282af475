/* The parameter block of lut3d, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

#define MOST_KEYPOINTS 2048

typedef struct {
    char filepath[512];
    int colorspace, interpolation;
    int nb_keypoints;                   /* of a table that G'MIC has compressed */
    guint16 c_clut[3 * MOST_KEYPOINTS]; /* as bytes; see keypoints.h */
    char lutname[128];
} params;

enum {
    TETRAHEDRAL,
    TRILINEAR,
    PYRAMID,
};

extern const mt_description description;
