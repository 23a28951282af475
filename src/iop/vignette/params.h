/* The parameter block of vignette, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    float scale, falloff_scale, brightness, saturation;
    struct {
        float x, y;
    } center;
    gboolean autoratio;
    float whratio, shape;
    int dithering;
    gboolean unbound;
} params;

extern const mt_description description;

/* In tools.c. */
extern const mt_handles_role handles;
