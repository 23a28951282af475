/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"basicadj_expose", 0.21},
    {"basicadj_bend_each", 1.3},
    {"basicadj_bend_norm", 1.2},
    {"basicadj_saturate", 1.1},
    {"basicadj_compress", 0.78},
    {0},
};
// clang-format on
