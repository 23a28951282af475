/* What the hooks of tools.h are told of the picture, and the sums that several of them need. */
#pragma once

#include "kernels/lab.h"
#include "metol/photo.h"
#include "metol/profile.h"
#include "metol/tools.h"

G_BEGIN_DECLS

/* A part of a module's input, from a picture about a thousand pixels long. Only the host allocates
 * it, so later versions may append members. */
struct mt_reading {
    const mt_photo *photo;
    int variant; /* the picker's */
    int curve;   /* that the module's graph shows */

    /* In the module's own space, which is Lab for MT_INPUT_LAB. There is at least one. */
    const mt_rgb *pixels;
    gsize count;
    mt_rgb mean, least, most; /* channel by channel */
    mt_matrix to_xyz;         /* of its RGB under D50; before the input profile, the camera's */

    /* For a picker of lines, in place of those. They are in the pixels of a full-size input. */
    const mt_point (*lines)[2];
    int line_count;
    mt_point size; /* of that input */
};

static inline float mt_reading_luminance(const mt_reading *reading, mt_rgb colour)
{
    const double *weights = reading->to_xyz.m[1];
    return (float)(weights[0] * colour.r + weights[1] * colour.g + weights[2] * colour.b);
}

static inline float mt_luminance_of_lightness(float lightness)
{
    return mt_lab_cube((lightness + 16) / 116);
}

/* As linear RGB in a built-in space. */
mt_rgb mt_lab_in_space(mt_rgb lab, mt_profile_type space);

/* Sets the black (0), grey (1) or white (2) of three levels, and keeps them in order. */
void mt_levels_put(float levels[3], int which, float value);

/* Adds a node to a curve of an MT_PARAM_CURVES field, unless one is there or the curve is full. */
void mt_curve_insert(float *nodes, int *count, float x, float y);

/* A place() for a graph of Lab's lightness, a* and b*. */
void mt_place_by_lab(const void *params, const mt_reading *reading, float *places);

G_END_DECLS
