/* The parameter block of atrous, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    LUMA,
    CHROMA,
    EDGES,
    LUMA_THRESHOLD,
    CHROMA_THRESHOLD,
    CURVES
};
enum {
    NODES = 6
};

typedef struct {
    int octaves;
    float x[CURVES * NODES], y[CURVES * NODES]; /* from coarse to fine */
    float mix;
} params;

static inline void set_neutral_curves(params *p)
{
    for (int i = 0; i < CURVES * NODES; i++) {
        p->x[i] = (float)(i % NODES) / (NODES - 1);
        p->y[i] = i < LUMA_THRESHOLD * NODES ? 0.5f : 0;
    }
}

extern const mt_description description;
