/* The parameter block of toneequal, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    float noise, ultra_deep_blacks, deep_blacks, blacks, shadows, midtones, highlights, whites;
    float speculars;
    float blending, smoothing, feathering, quantization, contrast_boost, exposure_boost;
    int details, method;
    int iterations; /* show_guide() makes it negative */
} params;

enum {
    NONE,
    AVERAGED_GUIDED,
    GUIDED,
    AVERAGED_EIGF,
    EIGF
};

enum {
    MEAN,
    LIGHTNESS,
    GREATEST,
    SUM,
    LENGTH,
    POWER,
    GEOMEAN
};

enum {
    STOPS = 8,
    BELLS = 8
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
extern const mt_graph_role graph;
extern const mt_quick_slider quick_sliders[];
