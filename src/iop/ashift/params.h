/* The parameter block of ashift, as sidecars store it. */
#pragma once

#include "metol/colour.h"
#include "metol/descriptor.h"
#include "metol/tools.h"

typedef struct {
    float rotation, lensshift_v, lensshift_h, shear;
    float f_length, crop_factor, orthocorr, aspect;
    int mode, cropmode;
    float cl, cr, ct, cb;
    float last_drawn_lines[200];
    int last_drawn_lines_count;
    float last_quad_lines[8];
} params;

enum {
    GENERIC,
    SPECIFIC,
    SMALLEST_SIDE = 4
};
#define GENERIC_FOCAL_LENGTH 28

/* From the input to the output, but for the latter's origin. */
mt_matrix correction(const params *p, double width, double height);

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
