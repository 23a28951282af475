/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 32},
    {"node_gather", 28},
    {"node_blur", 26},
    {"node_slice", 34},
    {"plane_copy", 0.16},
    {"surface_average", 0.16},
    {0},
};
// clang-format on
