/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"filmic_v7", 2.8},
    {"filmic_fit_output", 2.7},
    {"filmic_v4_norm", 2.9},
    {"filmic_v3_norm", 1.6},
    {"filmic_v6_norm", 2.6},
    {"rebuild_gaussian", 0.29},
    {"plane_enlarge_across", 0.29},
    {"plane_enlarge_down", 0.29},
    {"rebuild_start", 0.29},
    {"wavelet_down", 0.29},
    {"wavelet_across_and_split", 0.29},
    {"wavelet_across", 0.29},
    {"rebuild_add_band", 0.29},
    {"rebuild_to_ratios", 0.29},
    {"rebuild_from_ratios", 0.29},
    {"filmic_old_channels", 4.7},
    {0},
};
// clang-format on
