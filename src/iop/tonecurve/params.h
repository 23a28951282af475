/* The parameter block of tonecurve, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/spline.h"

typedef struct {
    float tonecurve[3 * MT_CURVE_SIZE];
    int tonecurve_nodes[3], tonecurve_type[3];
    int tonecurve_autoscale_ab, tonecurve_preset;
    gboolean tonecurve_unbound_ab;
    int preserve_colors;
} params;

enum {
    LAB_INDEPENDENT,
    LAB,
    XYZ,
    RGB
};

enum {
    V3_SIZE = offsetof(params, tonecurve_unbound_ab)
};

extern const mt_description description;
