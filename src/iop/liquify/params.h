/* The parameter block of liquify, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    MOST_NODES = 100
};

/* How a node is reached. */
enum {
    END_OF_LIST,
    START, /* of a path, or a point by itself */
    LINE,
    CURVE
};

enum {
    PUSH,
    GROW,
    SHRINK
};

enum {
    IS_PART_OF_PATH = 2 /* a bit of `status` */
};

/* Places are in the sensor's pixels. */
typedef struct {
    int type, node_type, selected, hovered;
    gint8 prev, idx, next, padding; /* indices, or -1 */
    float point[2];
    float strength[2], radius[2]; /* the ends of two arrows from the point */
    float control1, control2;     /* where the falloff begins and ends, as shares of the radius */
    int warp_type, status;
    float ctrl1[2], ctrl2[2]; /* the control points of a curve that leads here */
} node;

typedef struct {
    node nodes[MOST_NODES];
} params;

extern const mt_description description;
