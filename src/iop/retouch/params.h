/* The parameter block of retouch, as sidecars store it. */
#pragma once

#include "metol/descriptor.h"

enum {
    MOST_FORMS = 300,
    MOST_SCALES = 15
};

enum {
    CLONE = 1,
    HEAL,
    BLUR,
    FILL
};

enum {
    GAUSSIAN,
    BILATERAL
};

enum {
    ERASE,
    COLOUR
};

/* What is done under one of the module's shapes. Scale 0 is the picture itself, and the one after
 * the last is the residual. */
typedef struct {
    int formid, scale, algorithm, blur_type;
    float blur_radius;
    int fill_mode;
    float fill_color[3], fill_brightness;
    int distort_mode;
} form;

/* From `algorithm` on, all but the numbers of scales are the editor's settings for a new shape. */
typedef struct {
    form rt_forms[MOST_FORMS];
    int algorithm, num_scales, curr_scale, merge_from_scale;
    float preview_levels[3];
    int blur_type;
    float blur_radius;
    int fill_mode;
    float fill_color[3], fill_brightness;
    int max_heal_iter;
} params;

extern const mt_description description;
