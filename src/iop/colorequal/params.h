/* The parameter block of colorequal, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    NODES = 8
};

typedef struct {
    float threshold, smoothing_hue, contrast, white_level, chroma_size, param_size;
    gboolean use_filter;
    float sat_red, sat_orange, sat_yellow, sat_green, sat_cyan, sat_blue, sat_lavender, sat_magenta;
    float hue_red, hue_orange, hue_yellow, hue_green, hue_cyan, hue_blue, hue_lavender, hue_magenta;
    float bright_red, bright_orange, bright_yellow, bright_green, bright_cyan, bright_blue,
        bright_lavender, bright_magenta;
    float hue_shift;
} params;

/* The same block, with each curve's nodes as an array. */
typedef union {
    params named;
    struct {
        char before[offsetof(params, sat_red)];
        float saturation[NODES], hue[NODES], brightness[NODES];
    };
} curves;

extern const mt_description description;
