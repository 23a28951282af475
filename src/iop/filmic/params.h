/* The parameter block of filmic, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    float grey_point_source, black_point_source, white_point_source, security_factor;
    float grey_point_target, black_point_target, white_point_target, output_power;
    float latitude_stops, contrast, saturation, global_saturation, balance;
    int interpolator;
    gboolean preserve_color;
} params;

enum {
    MEAN_OF_TWO = 3 /* an interpolator after the three splines: the natural and the monotone one */
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
