/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_copy", 0.69},
    {"ca_green", 0.77},
    {"ca_correct", 0.77},
    {"plane_enlarge_across", 0.41},
    {"plane_enlarge_down", 0.41},
    {"ca_restore", 0.41},
    {0},
};
// clang-format on
