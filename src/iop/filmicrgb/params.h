#pragma once

#include "metol/descriptor.h"
#include "metol/norm.h"
#include "metol/tools.h"

typedef struct {
    float grey_point_source, black_point_source, white_point_source;
    float reconstruct_threshold, reconstruct_feather, reconstruct_bloom_vs_details;
    float reconstruct_grey_vs_color, reconstruct_structure_vs_texture;
    float security_factor, grey_point_target, black_point_target, white_point_target;
    float output_power, latitude, contrast, saturation, balance, noise_level;
    int preserve_color, version;
    gboolean auto_hardness, custom_grey;
    int high_quality_reconstruction, noise_distribution;
    int shadows, highlights;
    gboolean compensate_icc_black;
    int spline_version;
    gboolean enable_highlight_reconstruction;
} params;

/* By the names in darktable's window. */
enum {
    SCIENCE_V3,
    SCIENCE_V4,
    SCIENCE_V5,
    SCIENCE_V6,
    SCIENCE_V7
};

enum {
    SPLINE_2019,
    SPLINE_2020,
    SPLINE_2021
};

enum {
    BEND_HARD,
    BEND_SOFT,
    BEND_SAFE
};

enum {
    NOISE_UNIFORM,
    NOISE_GAUSSIAN,
    NOISE_POISSON
};

#define MIDDLE_GREY 0.1845

static inline double scene_grey(const params *p)
{
    return p->custom_grey ? p->grey_point_source / 100.0 : MIDDLE_GREY;
}

static inline double scene_stops(const params *p)
{
    return p->white_point_source - p->black_point_source;
}

enum {
    NO_NORM,
    MAX_RGB,
    LUMINANCE,
    POWER,
    OLD_LENGTH,
    LENGTH
};

mt_norm norm_of(int kind, mt_matrix to_xyz);

extern const mt_legacy_step legacy_params[];
extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
void follow_up(void *block, const void *before);
