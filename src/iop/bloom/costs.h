/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"bloom_select", 0.67},
    {"plane_copy", 0.79},
    {"blur_table_down", 0.77},
    {"blur_table_across", 0.75},
    {"plane_enlarge_across", 0.72},
    {"plane_enlarge_down", 0.67},
    {"bloom_screen", 0.67},
    {"plane_extend", 0.93},
    {0},
};
// clang-format on
