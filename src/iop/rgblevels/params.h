/* The parameter block of rgblevels, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    int autoscale, preserve_colors;
    float levels[9];
} params;

enum {
    LINKED,
    INDEPENDENT
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
extern const mt_graph_role graph;
