#pragma once

#include "metol/descriptor.h"
#include "metol/photo.h"

typedef struct {
    int method, modify_flags, inverse;
    float scale, crop, focal, aperture, distance;
    int target_geom;
    char camera[128], lens[128];
    gboolean tca_override;
    float tca_r, tca_b;
    float cor_dist_ft, cor_vig_ft, cor_ca_r_ft, cor_ca_b_ft;
    float scale_md_v1;
    int md_version;
    float scale_md;
    gboolean has_been_set;
    float v_strength, v_radius, v_steepness, reserved[2];
} params;

enum {
    EMBEDDED,
    LENSFUN,
    ONLY_VIGNETTE
};

enum {
    FIX_TCA = 1,
    FIX_VIGNETTING = 2,
    FIX_DISTORTION = 4
};

enum {
    FIRST_ALGORITHM,
    SECOND_ALGORITHM
};

static inline gboolean has_opcodes(const mt_photo *photo)
{
    return photo->lens.warp_planes > 0 || photo->lens.has_vignette;
}

static inline gboolean is_monochrome(const mt_photo *photo)
{
    return !photo->is_picture && !photo->cfa.period && photo->pixels.channels == 1;
}

extern const mt_legacy_step lens_legacy_params[];
extern const mt_description description;
