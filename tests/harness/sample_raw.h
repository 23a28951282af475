/* The scene, photographed by a simulated camera into a DNG. */
#pragma once

#include <glib.h>

#include "kernels/cfa.h"

typedef enum {
    SAMPLE_BAYER,
    SAMPLE_XTRANS,
    SAMPLE_LINEAR, /* demosaiced */
    SAMPLE_MONOCHROME,
} sample_sensor;

typedef enum {
    SAMPLE_CLEAN,
    SAMPLE_NOISY,    /* four stops more gain, and hot pixels */
    SAMPLE_FLOAT,    /* from 0 to 1, uncompressed */
    SAMPLE_DEFLATED, /* floats in compressed tiles, as other programs write them */
    SAMPLE_MERGED,   /* floats without masked margins, as darktable merges exposures */
} sample_variant;

typedef struct {
    int width, height;
    sample_sensor sensor;
    sample_variant variant;
} sample_camera;

/* The size of the integration cases. */
#define SMALL_SAMPLE .width = 198, .height = 132

mt_cfa sample_cfa(gboolean is_xtrans);
#define SAMPLE_NAMES \
    "bayer, xtrans, linear or mono, perhaps with -noisy, -float, -deflated or -merged"
gboolean sample_camera_parse(sample_camera *camera, const char *name, GError **error);
gboolean sample_raw_write(const sample_camera *camera, const char *path, GError **error);
