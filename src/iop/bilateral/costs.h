/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"plane_limit", 56},
    {"node_gather", 51},
    {"node_blur", 50},
    {"node_slice", 62},
    {"plane_copy", 0.061},
    {"surface_average", 0.061},
    {0},
};
// clang-format on
