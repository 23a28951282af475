/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"fringe_resample_down", 0.88},
    {"fringe_resample_across", 0.88},
    {"plane_limit", 0.87},
    {"blur_down", 0.9},
    {"blur_across", 0.89},
    {"fringe_split", 0.89},
    {"fringe_settle", 0.82},
    {"fringe_correct", 0.87},
    {"plane_sum_down", 0.73},
    {"plane_mean_across", 0.66},
    {"plane_enlarge_across", 0.69},
    {"plane_enlarge_down", 0.78},
    {"fringe_blend", 0.85},
    {"plane_extend", 0.79},
    {"fringe_split_again", 0.57},
    {0},
};
// clang-format on
