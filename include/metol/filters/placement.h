/* Where a second picture, a *mark*, goes on a module's input. The module's parameters begin with an
 * mt_placement. kernels/filters/layer.h mixes the mark in. */
#pragma once

#include "metol/filters/origins.h"
#include "metol/piece.h"

/* ---- The settings, in darktable's layout ---- */

typedef struct {
    float opacity, scale; /* in percent */
    float xoffset, yoffset;
    int alignment; /* one of three by three places, row after row */
    float rotate;
    int scale_base, scale_img, scale_svg;
} mt_placement;

enum {
    MT_FIT_PICTURE, /* the mark's longer side spans the picture in its direction */
    MT_FIT_LONGER_SIDE,
    MT_FIT_SHORTER_SIDE,
    MT_FIT_HEIGHT,
    MT_FIT_CHOSEN_SIDES, /* scale_svg names the mark's, and scale_img the picture's */
};

enum {
    MT_SIDE_WIDTH = 1,
    MT_SIDE_HEIGHT,
    MT_SIDE_LONGER,
    MT_SIDE_SHORTER,
};

extern const mt_choice mt_alignment_choices[], mt_fit_choices[], mt_side_choices[],
    mt_mark_side_choices[];

/* The first rows of such a module's table. Old versions left the last two uninitialised. */
// clang-format off
#define MT_PLACEMENT_FIELDS                                                                        \
    {MT_FIELD(mt_placement, opacity), .label = "opacity", .unit = "%", .initial = {100},           \
     .range = {-1e4, 1e4}, .slider = {0, 100}},                                                    \
    {MT_FIELD(mt_placement, scale), .label = "size", .unit = "%", .initial = {100},                \
     .range = {0, 1e4}, .slider = {1, 100}},                                                       \
    {MT_FIELD(mt_placement, xoffset), .label = "horizontal offset", .range = {-100, 100},          \
     .slider = {-1, 1}},                                                                           \
    {MT_FIELD(mt_placement, yoffset), .label = "vertical offset", .range = {-100, 100},            \
     .slider = {-1, 1}},                                                                           \
    {MT_FIELD(mt_placement, alignment), .label = "place", .initial = {4},                          \
     .choices = mt_alignment_choices, .flags = MT_PARAM_UNCHECKED},                                \
    {MT_FIELD(mt_placement, rotate), .label = "rotation", .unit = "°", .range = {-1e4, 1e4},       \
     .slider = {-180, 180}},                                                                       \
    {MT_FIELD(mt_placement, scale_base), .label = "size is a share of",                            \
     .choices = mt_fit_choices, .flags = MT_PARAM_UNCHECKED},                                      \
    {MT_FIELD(mt_placement, scale_img), .label = "side of the picture",                            \
     .initial = {MT_SIDE_LONGER}, .choices = mt_side_choices, .flags = MT_PARAM_UNCHECKED},        \
    {MT_FIELD(mt_placement, scale_svg), .label = "side that is measured",                          \
     .choices = mt_mark_side_choices, .flags = MT_PARAM_UNCHECKED}

/* And the rows of its panel. */
#define MT_PLACEMENT_CONTROLS                                                                      \
    {.field = "opacity"},                                                                          \
    {.kind = MT_CONTROL_HEADING, .title = "placement"},                                            \
    {.field = "scale"},                                                                            \
    {.field = "scale_base"},                                                                       \
    {.field = "scale_img", .when = {"scale_base", MT_LIST("advanced")}},                           \
    {.field = "scale_svg", .when = {"scale_base", MT_LIST("advanced")}},                           \
    {.field = "rotate"},                                                                           \
    {.field = "alignment"},                                                                        \
    {.field = "xoffset"},                                                                          \
    {.field = "yoffset"}
// clang-format on

/* ---- Where a mark lies in the piece's input ---- */

/* The mark is enlarged by `zoom`, turned clockwise about its first corner, and moved there. */
typedef struct {
    double zoom, angle;
    mt_point corner;
} mt_pose;

mt_pose mt_placement_pose(const mt_placement *placement, const mt_signal *picture, int mark_width,
                          int mark_height);
/* The pixels that a part of the mark, in its own units, can reach. There may be none. */
mt_rect mt_pose_cover(const mt_pose *pose, const mt_signal *picture, mt_bounds part);
