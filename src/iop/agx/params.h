#pragma once

#include "kernels/image.h"
#include "metol/descriptor.h"
#include "metol/peak.h"
#include "metol/tools.h"

typedef struct {
    float look_lift, look_slope, look_brightness, look_saturation, look_original_hue_mix_ratio;
    float range_black_relative_ev, range_white_relative_ev, dynamic_range_scaling;
    float curve_pivot_x, curve_pivot_y_linear_output, curve_contrast_around_pivot;
    float curve_linear_ratio_below_pivot, curve_linear_ratio_above_pivot;
    float curve_toe_power, curve_shoulder_power, curve_gamma;
    gboolean auto_gamma;
    float curve_target_display_black_ratio, curve_target_display_white_ratio;
    int base_primaries;
    gboolean disable_primaries_adjustments;
    float red_inset, red_rotation, green_inset, green_rotation, blue_inset, blue_rotation;
    float master_outset_ratio, master_unrotation_ratio;
    float red_outset, red_unrotation, green_outset, green_unrotation, blue_outset, blue_unrotation;
    gboolean completely_reverse_primaries;
} params;

/* The power that takes the curve's values to linear light. */
double curve_gamma(const params *p);
/* Its value at a place between black and white, before the look and the gamma. */
double curve_at(const params *p, double x);
/* Fills a response table with the curve and the look, and the gamma if the saturation is 1. */
void curve_tabulate(const params *p, mt_peak peak, mt_image table);

enum {
    EXPORT_PROFILE,
    WORK_PROFILE,
    REC2020
};

extern const mt_description description;

/* In tools.c. */
extern const mt_picker pickers[];
void follow_up(void *block, const void *before);
