/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_copy", 0.68},
    {"blur_table_down", 2.3},
    {"blur_table_across", 2.1},
    {"plane_enlarge_across", 0.63},
    {"plane_enlarge_down", 0.62},
    {"soften_mix", 0.77},
    {"soften_expose", 4.3},
    {"plane_sum_down", 1.2},
    {"plane_mean_across", 1.2},
    {0},
};
// clang-format on
