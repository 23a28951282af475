/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"bloom_select", 0.25},
    {"plane_copy", 0.29},
    {"blur_table_down", 0.28},
    {"blur_table_across", 0.28},
    {"plane_enlarge_across", 0.27},
    {"plane_enlarge_down", 0.25},
    {"bloom_screen", 0.25},
    {"plane_extend", 0.24},
    {0},
};
// clang-format on
