/* The parameters, as sidecars store them. */
#pragma once

#include <metol/descriptor.h>
#include <metol/spline.h>

typedef struct {
    float amount;
    float radius;
    float curve[MT_CURVE_SIZE];
    int curve_nodes, curve_type;
} params;

extern const mt_description description;
