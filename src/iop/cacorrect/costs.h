/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"ca_split", 0.64},
    {"ca_green", 0.72},
    {"ca_correct", 0.72},
    {"ca_join", 0.63},
    {"plane_copy", 0.62},
    {"plane_enlarge_across", 0.36},
    {"plane_enlarge_down", 0.36},
    {"ca_restore", 0.36},
    {0},
};
// clang-format on
