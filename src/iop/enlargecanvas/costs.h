/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_copy", 0.077},
    {"plane_fill", 0.043},
    {0},
};
// clang-format on
