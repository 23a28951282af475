/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_fill", 1.8},
    {"grain_octave", 1.8},
    {"grain_print", 1.8},
    {0},
};
// clang-format on
