/* darktable's parameter block, version 6. */
#pragma once

#include "metol/descriptor.h"

typedef struct {
    int green_eq;
    float median_thrs;
    int color_smoothing, demosaicing_method, lmmse_refine;
    float dual_thrs, cs_radius, cs_thrs, cs_boost;
    int cs_iter;
    float cs_center;
    gboolean cs_enabled;
} demosaic_params;

enum {
    FOR_XTRANS = 1024,
    DUAL = 2048,

    PPG = 0,
    AMAZE = 1,
    VNG4 = 2,
    MONOCHROME = 3,
    PHOTOSITES = 4,
    RCD = 5,
    LMMSE = 6,
    NO_MOSAIC = 7,
    LEARNED = 256, /* Metol's own, for either sensor; other weights would get another number */
    VNG = FOR_XTRANS | 0,
    MARKESTEIJN = FOR_XTRANS | 1,
    MARKESTEIJN_3 = FOR_XTRANS | 2,
    XTRANS_MONOCHROME = FOR_XTRANS | 3,
    FREQUENCY_DOMAIN = FOR_XTRANS | 4,
    XTRANS_PHOTOSITES = FOR_XTRANS | 5,
};

enum {
    MATCH_LOCALLY = 1,
    MATCH_MEANS = 2,
};

/* The least contrast that capture sharpening should take for detail, at this bit depth and ISO. */
float demosaic_noise_threshold(const mt_photo *photo);

extern const mt_description description;
