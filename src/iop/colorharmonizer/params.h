/* The parameter block of colorharmonizer, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    MOST_NODES = 4
};

typedef struct {
    int rule;
    float anchor_hue, pull_strength, neutral_protection, pull_width;
    float custom_hue[MOST_NODES];
    int num_custom_nodes;
    float node_saturation[MOST_NODES];
    float smoothing;
} params;

enum {
    MONOCHROMATIC,
    ANALOGOUS,
    ANALOGOUS_COMPLEMENTARY,
    COMPLEMENTARY,
    SPLIT_COMPLEMENTARY,
    DYAD,
    TRIAD,
    TETRAD,
    SQUARE,
    CUSTOM
};

extern const mt_description description;
