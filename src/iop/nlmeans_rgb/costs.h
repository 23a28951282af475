/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"nlm_prepare", 0.43},
    {"nlm_distance", 0.53},
    {"nlm_sum_down", 0.53},
    {"nlm_weigh", 0.53},
    {"nlm_accumulate", 0.53},
    {"nlm_finish", 0.43},
    {0},
};
// clang-format on
