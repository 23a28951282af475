/* The parameter block of colorbalancergb, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    float shadows_Y, shadows_C, shadows_H, midtones_Y, midtones_C, midtones_H;
    float highlights_Y, highlights_C, highlights_H, global_Y, global_C, global_H;
    float shadows_weight, white_fulcrum, highlights_weight;
    float chroma_shadows, chroma_highlights, chroma_global, chroma_midtones;
    float saturation_global, saturation_highlights, saturation_midtones, saturation_shadows;
    float hue_angle;
    float brilliance_global, brilliance_highlights, brilliance_midtones, brilliance_shadows;
    float mask_grey_fulcrum, vibrance, grey_fulcrum, contrast;
    int saturation_formula;
} params;

enum {
    JZAZBZ,
    UCS
};

/* Each version appended fields to the one before. */
enum {
    V1_SIZE = offsetof(params, brilliance_global),
    V2_SIZE = offsetof(params, mask_grey_fulcrum),
    V3_SIZE = offsetof(params, vibrance),
    V4_SIZE = offsetof(params, saturation_formula),
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
