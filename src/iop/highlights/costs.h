/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"opposed_inpaint_rgb", 0.29},
    {"opposed_inpaint", 0.22},
    {"lch_bayer", 0.42},
    {"laplacian_mark", 0.13},
    {"box_add_down", 0.13},
    {"box_add_with_singles", 0.13},
    {"box_divide", 0.13},
    {"laplacian_replace", 0.13},
    {"plane_limit", 15},
    {"walk_line", 15},
    {"plane_copy", 15},
    {"highlights_clip_rgb", 0.13},
    {"highlights_clip", 0.19},
    {"segments_inpaint", 0.37},
    {"lch_xtrans", 0.39},
    {"segments_rebuild", 0.0089},
    {0},
};
// clang-format on
