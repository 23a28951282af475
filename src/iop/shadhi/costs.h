/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"wavelet_down", 2},
    {"wavelet_across", 2},
    {"bilateral_differentiate", 2},
    {"bilateral_slice", 2.1},
    {"shadhi_begin", 0.46},
    {"shadhi_overlay", 0.51},
    {"plane_copy", 0.45},
    {"plane_limit", 0.15},
    {"blur_down", 0.11},
    {"blur_across", 0.11},
    {"plane_enlarge_across", 0.17},
    {"plane_enlarge_down", 0.15},
    {"plane_sum_down", 0.67},
    {"plane_mean_across", 0.67},
    {"blur_table_down", 0.27},
    {"blur_table_across", 0.37},
    {"plane_extend", 0.18},
    {0},
};
// clang-format on
