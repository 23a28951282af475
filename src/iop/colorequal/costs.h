/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"equal_enter", 3.5},
    {"blur_down", 0.95},
    {"blur_across", 0.95},
    {"equal_edges", 1.3},
    {"plane_copy", 0.82},
    {"equal_chroma_moments", 1.5},
    {"equal_fit_chroma", 1.6},
    {"equal_smooth_chroma", 1.6},
    {"equal_look_up", 3.7},
    {"equal_change_moments", 0.49},
    {"equal_fit_changes", 0.46},
    {"equal_smooth_changes", 1.4},
    {"equal_change", 3.7},
    {"equal_leave", 3.7},
    {"lattice_down", 4.4},
    {"lattice_across", 3.5},
    {"plane_extend", 5.3},
    {"plane_sum_down", 6.7},
    {"plane_mean_across", 7.1},
    {"plane_enlarge_across", 6.7},
    {"plane_enlarge_down", 6.4},
    {0},
};
// clang-format on
