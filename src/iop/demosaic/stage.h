/* Demosaicing is a chain of stages within one tile: green matching, a method, capture sharpening,
 * the dual blend and colour smoothing. Each fills as much as the next one reads. */
#pragma once

#include "metol/device.h"

#include "params.h"

typedef struct demosaic_stage demosaic_stage;

typedef struct {
    const demosaic_stage *stage;
    mt_tile *tile;
    mt_target target;
    mt_image mosaic; /* with its greens matched, once that is done */
    mt_image in;     /* the previous stage's output */
    mt_image out;
} demosaic_job;

struct demosaic_stage {
    void (*run)(const demosaic_job *job);
    const char *program;
    int halo_x, halo_y;
    gboolean gives_mosaic;
    /* Optional. It may set `table`. */
    gboolean (*commit)(demosaic_stage *stage, mt_piece *piece, GError **error);
    const void *table;
    /* Optional. It may set `measure`, and shorten the halo. */
    gboolean (*analyse)(demosaic_stage *stage, mt_piece *piece, GError **error);
    float measure;
};

/* A piece's data begins with its parameters. */
static inline const demosaic_params *demosaic_params_of(const mt_piece *piece)
{
    return piece->data;
}

/* The part of the mosaic that darktable demosaics for an export. */
mt_rect demosaic_exported(const mt_piece *piece);

#define DEMOSAIC_STEP(job, step, area, io, args) \
    MT_RUN((job)->target, (job)->tile, step, args, area, io)

/* For a step within planes from mt_tile_scratch_with_spare(). */
#define DEMOSAIC_INNER_STEP(job, step, area, io, args) \
    DEMOSAIC_STEP(job, step, mt_rect_rounded((job)->target, area), io, args)

extern const demosaic_stage match_green_means, match_greens_locally;

extern const demosaic_stage rcd, amaze, vng4, vng, markesteijn, markesteijn_3, monochrome,
    photosites, four_colours;
demosaic_stage ppg(gboolean with_median);
/* darktable's RCD and LMMSE leave the outermost pixels of an export to PPG. */
void ppg_redo_rim(const demosaic_job *whole, int thickness);
demosaic_stage lmmse(int refinement);
demosaic_stage learned(const mt_cfa *cfa);
demosaic_stage frequency_domain_chroma(void);
/* One pass of Markesteijn's method. Returns a plane that is 1 where detail runs across the picture,
 * and 0 where it runs down. */
mt_image markesteijn_with_directions(const demosaic_job *job);

demosaic_stage capture_sharpening(const demosaic_params *params);
extern const demosaic_stage dual_blend, colour_smoothing;

/* Bilinear interpolation of job->mosaic, with the two greens of a Bayer sensor averaged. */
void interpolate_linearly(const demosaic_job *job, mt_image out);
