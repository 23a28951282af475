/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"fringe_resample_down", 0.83},
    {"fringe_resample_across", 0.82},
    {"plane_limit", 0.86},
    {"blur_down", 0.67},
    {"blur_across", 0.69},
    {"fringe_split", 0.75},
    {"fringe_settle", 0.87},
    {"fringe_correct", 0.86},
    {"plane_sum_down", 0.49},
    {"plane_mean_across", 0.35},
    {"plane_enlarge_across", 0.56},
    {"plane_enlarge_down", 1},
    {"fringe_blend", 0.98},
    {"plane_extend", 3.9},
    {"fringe_split_again", 0.99},
    {0},
};
// clang-format on
