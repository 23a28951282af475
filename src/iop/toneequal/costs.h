/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"toneequal_length", 0.21},
    {"lattice_across", 0.33},
    {"lattice_down", 0.33},
    {"toneequal_eigf", 0.19},
    {"toneequal_gains", 0.35},
    {"toneequal_expose", 0.35},
    {"toneequal_guided", 0.23},
    {"toneequal_norm", 0.39},
    {"toneequal_geomean", 0.51},
    {"toneequal_average", 0.22},
    {"toneequal_quantised_eigf", 0.78},
    {0},
};
// clang-format on
