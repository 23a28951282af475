/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 0.29},
    {"haze_darkest", 0.29},
    {"box_least_down", 0.29},
    {"box_least", 0.29},
    {"plane_copy", 0.29},
    {"box_add_down", 0.29},
    {"box_add_runs", 0.29},
    {"box_add_with_singles", 0.29},
    {"box_divide", 0.29},
    {"box_add_products_down", 0.29},
    {"guided_solve", 0.29},
    {"guided_apply", 0.29},
    {"haze_remove", 0.29},
    {0},
};
// clang-format on
