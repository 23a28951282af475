/* The parameter block of rgbcurve, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/spline.h"
#include "metol/tools.h"

typedef struct {
    float curve_nodes[3 * MT_CURVE_SIZE];
    int curve_num_nodes[3], curve_type[3];
    int curve_autoscale;
    gboolean compensate_middle_grey;
    int preserve_colors;
} params;

enum {
    LINKED,
    INDEPENDENT
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
extern const mt_graph_role graph;
