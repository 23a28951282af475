/* Written by metol-costs: nanoseconds of one core for a pixel of each pass. */
#pragma once

#include <metol/descriptor.h>

// clang-format off
static const mt_pass_cost costs[] = {
    {"opposed_inpaint_rgb", 0.25},
    {"opposed_inpaint", 0.18},
    {"lch_bayer", 0.36},
    {"laplacian_mark", 0.11},
    {"box_add_down", 0.11},
    {"box_add_with_singles", 0.11},
    {"box_divide", 0.11},
    {"laplacian_replace", 0.11},
    {"plane_limit", 13},
    {"walk_line", 13},
    {"plane_copy", 13},
    {"highlights_clip_rgb", 0.11},
    {"highlights_clip", 0.16},
    {"segments_inpaint", 0.18},
    {"lch_xtrans", 0.34},
    {"segments_rebuild", 0.031},
    {0},
};
// clang-format on
