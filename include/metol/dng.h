/* What a DNG asks of its reader, and darktable does not do. A new edit applies it with modules, so
 * that an edit made in darktable keeps its picture. */
#pragma once

#include "kernels/dng.h"
#include "metol/photo.h"

/* A change to the samples, once they are scaled to 0..1. */
typedef struct {
    mt_dng_rule rule;  /* in the sensor's coordinates */
    gboolean is_level; /* it comes from the black and white levels, and not from an opcode */
    int columns, rows, depth;
    float *table; /* by row, then column, then plane */
} mt_dng_correction;

/* The photo owns it, with its corrections and their tables. */
struct mt_dng {
    GArray *corrections; /* of mt_dng_correction, in order */
    char *unsupported;   /* the first opcode that is not optional and that Metol lacks, or NULL */
    gboolean needs_lens; /* the corrections in mt_lens_info are not optional */
    gboolean is_jxl;
    gboolean has_user_crop;
    double user_crop[4]; /* top, left, bottom and right, as shares of the usable part */
};
