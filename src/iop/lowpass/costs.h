/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_copy", 0.46},
    {"blur_down", 0.45},
    {"blur_across", 0.45},
    {"plane_enlarge_across", 0.4},
    {"plane_enlarge_down", 0.27},
    {"lowpass_adjust", 1},
    {"bilateral_gather_down", 5.3},
    {"bilateral_gather_across", 5.3},
    {"wavelet_down", 4.6},
    {"wavelet_across", 4.8},
    {"bilateral_differentiate", 4.8},
    {"bilateral_slice", 1.9},
    {"lowpass_limit", 0.36},
    {"plane_sum_down", 0.36},
    {"plane_mean_across", 0.36},
    {"blur_table_down", 0.38},
    {"blur_table_across", 0.37},
    {"plane_extend", 0.13},
    {0},
};
// clang-format on
