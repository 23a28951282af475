/* The parameter block of basecurve, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/spline.h"

/* Only the first of the three curves is used. */
typedef struct {
    float basecurve[3 * MT_CURVE_SIZE];
    int basecurve_nodes[3], basecurve_type[3];
    int exposure_fusion;
    float exposure_stops, exposure_bias;
    int preserve_colors;
} params;

enum {
    V2_SIZE = offsetof(params, exposure_fusion),
    V4_SIZE = offsetof(params, exposure_bias),
    V5_SIZE = offsetof(params, preserve_colors),
};

extern const mt_description description;
