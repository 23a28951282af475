/* The parameter block of colorzones, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/spline.h"
#include "metol/tools.h"

typedef struct {
    int channel;
    float curve[3 * MT_CURVE_SIZE];
    int curve_num_nodes[3], curve_type[3];
    float strength;
    int mode, splines_version;
} params;

enum {
    LIGHTNESS,
    CHROMA,
    HUE
};

enum {
    SMOOTH,
    STRONG
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
extern const mt_graph_role graph;
