/* How a DNG asks for its samples to be corrected; see metol/dng.h. */
#pragma once

#include "angle.h"
#include "image.h"

enum {
    MT_DNG_GAINS,      /* the table is a map, interpolated bilinearly */
    MT_DNG_OFFSETS,    /* the same */
    MT_DNG_PATTERN,    /* offsets that repeat from the area's corner */
    MT_DNG_POLYNOMIAL, /* its coefficients, from the constant up */
    MT_DNG_TABLE,      /* the result for each 16-bit value */
};

typedef struct {
    int kind;
    /* The samples that change: in every nth row and column of an area, those of some planes. */
    mt_rect area;
    int row_pitch, column_pitch;
    int first_plane, planes;
    int is_by_colour;              /* a mosaic's site counts as in the plane of its colour */
    mt_vec2 map_origin, map_scale; /* the map's first point, and its points to a pixel */
} mt_dng_rule;

enum {
    MT_DNG_TERMS = 9
};
