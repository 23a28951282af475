/* What the methods of highlight reconstruction have in common. */
#pragma once

#include "metol/ports.h"

#include "kernels/segments.h"

/* How to rebuild what is clipped in all three colours. */
typedef enum {
    REBUILD_OFF,
    REBUILD_SMALL,
    REBUILD_LARGE,
    REBUILD_SMALL_FLAT,
    REBUILD_LARGE_FLAT,
    REBUILD_GENERIC,
    REBUILD_GENERIC_FLAT,
} rebuild_mode;

typedef struct {
    rebuild_mode mode;
    float strength, noise;
} rebuild_settings;

typedef struct {
    segments_args args;
    int combine;
    float candidating;
    rebuild_settings rebuild;
    mt_image excess, light; /* by cell; without data if there is nothing to apply */
    mt_image map;           /* that the running survey fills */
} segments_data;

typedef struct {
    int iterations, scales;
    float noise, flattening;
    mt_image gathered; /* the small picture and its masks, during the analysis */
    mt_rect changed;   /* the part of it that is masked */
    mt_image small;    /* reconstructed */
} laplacian_data;

typedef void highlights_method(mt_tile *tile, mt_target target);

typedef struct {
    highlights_method *method;
    highlights_args args;
    segments_data segments;
    laplacian_data laplacian;
    const mt_port *mask;
    mt_rgb mask_level;
} highlights_data;

highlights_method clip_process, lch_process, opposed_process, segments_process,
    colour_ratios_process, laplacian_process;

void laplacian_commit(mt_piece *piece, laplacian_data settings);
void mask_commit(mt_piece *piece, float threshold);

gboolean opposed_analyse(mt_piece *piece, GError **error);
gboolean segments_analyse(mt_piece *piece, GError **error);
gboolean laplacian_analyse(mt_piece *piece, GError **error);
/* After the method's own analysis. */
gboolean mask_analyse(mt_piece *piece, GError **error);

/* The mosaic's part of opposed_process(), into any image. */
void opposed_inpaint_into(mt_tile *tile, mt_target target, mt_image out);
