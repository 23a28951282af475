/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"laplacian_remap", 0.28},
    {"pyramid_reduce_down", 0.28},
    {"pyramid_reduce_across", 0.28},
    {"laplacian_load", 0.28},
    {"pyramid_expand_across", 0.28},
    {"pyramid_expand_down", 0.28},
    {"laplacian_collapse", 0.28},
    {"laplacian_finish", 0.28},
    {"plane_copy", 0.3},
    {"bilateral_gather_down", 4.5},
    {"bilateral_gather_across", 4.5},
    {"wavelet_down", 4.5},
    {"wavelet_across", 4.5},
    {"bilateral_differentiate", 4.5},
    {"bilateral_slice", 4.4},
    {0},
};
// clang-format on
