/* The scene, photographed by a simulated camera into a DNG. */
#pragma once

#include <glib.h>

#include "kernels/cfa.h"

typedef struct {
    int width, height;
    gboolean xtrans;
    gboolean noisy; /* four stops more gain, and hot pixels */
} sample_camera;

/* The size of the integration cases. */
#define SMALL_SAMPLE .width = 198, .height = 132

mt_cfa sample_cfa(gboolean is_xtrans);
/* Reads "bayer" or "xtrans", perhaps followed by "-noisy". */
gboolean sample_camera_parse(sample_camera *camera, const char *name, GError **error);
gboolean sample_raw_write(const sample_camera *camera, const char *path, GError **error);
