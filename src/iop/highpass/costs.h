/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 0.53},
    {"plane_copy", 0.35},
    {"blur_table_down", 2.1},
    {"blur_table_across", 2.2},
    {"plane_enlarge_across", 0.39},
    {"plane_enlarge_down", 0.35},
    {"highpass_subtract", 0.47},
    {"plane_sum_down", 1.5},
    {"plane_mean_across", 1.5},
    {0},
};
// clang-format on
