/* Colour calibration's parameter block. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    float red[4], green[4], blue[4], saturation[4], lightness[4], grey[4];
    gboolean normalize_R, normalize_G, normalize_B, normalize_sat, normalize_light, normalize_grey;
    int illuminant, illum_fluo, illum_led, adaptation;
    float x, y, temperature, gamut;
    gboolean clip;
    int version; /* of the colourfulness formula, from 0 */
} params;

enum {
    PIPE,
    A,
    DAYLIGHT,
    E,
    FLUORESCENT,
    LED,
    BLACK_BODY,
    CUSTOM,
    SURFACES,
    EDGES,
    CAMERA
};
enum {
    LINEAR_BRADFORD,
    CAT16,
    FULL_BRADFORD,
    XYZ,
    RGB
};

extern const mt_description description;
