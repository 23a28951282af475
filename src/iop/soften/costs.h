/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_copy", 0.19},
    {"blur_table_down", 0.55},
    {"blur_table_across", 0.55},
    {"plane_enlarge_across", 0.18},
    {"plane_enlarge_down", 0.18},
    {"soften_mix", 0.22},
    {"soften_expose", 0.86},
    {"plane_sum_down", 0.29},
    {"plane_mean_across", 0.29},
    {0},
};
// clang-format on
