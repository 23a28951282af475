/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 0.071},
    {"plane_copy", 0.29},
    {"blur_down", 0.35},
    {"plane_extend", 0.093},
    {"blur_across", 0.38},
    {"plane_enlarge_across", 0.19},
    {"plane_enlarge_down", 0.11},
    {"censorize_add_noise", 1.4},
    {"censorize_mean", 1.2},
    {"censorize_fill", 0.96},
    {"plane_sum_down", 0.26},
    {"plane_mean_across", 0.26},
    {0},
};
// clang-format on
