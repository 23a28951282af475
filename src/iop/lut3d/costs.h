/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"lut3d_enter", 3.2},
    {"lut3d_tetrahedral", 2.3},
    {"lut3d_leave", 3.2},
    {"lut3d_pyramid", 3},
    {"lut3d_trilinear", 5.9},
    {0},
};
// clang-format on
