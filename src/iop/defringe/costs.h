/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 1.2},
    {"blur_table_down", 1.1},
    {"blur_table_across", 1.1},
    {"defringe_score", 1.1},
    {"plane_fill", 0.78},
    {"defringe_judge", 0.97},
    {"defringe_replace", 0.97},
    {"plane_sum_down", 0.72},
    {"plane_mean_across", 0.52},
    {"plane_enlarge_across", 0.73},
    {"plane_enlarge_down", 1},
    {"taps_sum", 1.9},
    {0},
};
// clang-format on
