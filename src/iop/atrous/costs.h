/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 2.9},
    {"plane_copy", 2.9},
    {"atrous_scale", 2.9},
    {0},
};
// clang-format on
