/* RGB curve: its fields, defaults and panel. */
#include <string.h>

#include "metol/norm.h"
#include "metol/spline.h"

#include "params.h"

static const mt_choice modes[] = {
    {"linked", LINKED, .label = "RGB, linked channels"},
    {"independent", INDEPENDENT, .label = "RGB, independent channels"},
    {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, curve_nodes), .label = "curves", MT_CURVES_FIELD},
    {MT_FIELD(params, curve_num_nodes), .label = "nodes", .initial = {2, 2, 2},
     .range = {1, MT_CURVE_NODES}},
    {MT_FIELD(params, curve_type), .label = "interpolation", .choices = mt_spline_choices,
     .initial = {MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE}},
    {MT_FIELD(params, curve_autoscale), .label = "mode", .choices = modes},
    {MT_FIELD(params, compensate_middle_grey), .label = "compensate middle grey",
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, preserve_colors), .label = "preserve colours", .initial = {MT_NORM_LUMINANCE},
     .choices = mt_norm_choices},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    for (int c = 0; c < 3; c++)
        memcpy(&((params *)block)->curve_nodes[c * MT_CURVE_SIZE], (float[]){0, 0, 1, 1},
               4 * sizeof(float));
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_CURVES,
     .field = "curve_nodes",
     .names = MT_LIST("all"),
     .when = {"curve_autoscale", MT_LIST("linked")}},
    {.kind = MT_CONTROL_CURVES,
     .field = "curve_nodes",
     .names = MT_LIST("red", "green", "blue"),
     .when = {"curve_autoscale", MT_LIST("independent")}},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("nodes")},
    {.field = "curve_autoscale"},
    {.field = "compensate_middle_grey"},
    {.field = "preserve_colors", .when = {"curve_autoscale", MT_LIST("linked")}},
    {.kind = MT_CONTROL_FOLD, .title = "interpolation"},
    {.field = "curve_type",
     .names = MT_LIST("all"),
     .when = {"curve_autoscale", MT_LIST("linked")}},
    {.field = "curve_type",
     .names = MT_LIST("red", "green", "blue"),
     .when = {"curve_autoscale", MT_LIST("independent")}},
    {0},
};

static const mt_preset presets[] = {
    {.name = "medium contrast",
     .values = MT_VALUES(
         {"compensate_middle_grey", "on"}, {"curve_nodes[0]", "0"}, {"curve_nodes[1]", "0"},
         {"curve_nodes[2]", "0.25"}, {"curve_nodes[3]", "0.2"}, {"curve_nodes[4]", "0.5"},
         {"curve_nodes[5]", "0.5"}, {"curve_nodes[6]", "0.75"}, {"curve_nodes[7]", "0.8"},
         {"curve_nodes[8]", "1"}, {"curve_nodes[9]", "1"}, {"curve_num_nodes[0]", "5"})},
    {.name = "high contrast",
     .values = MT_VALUES(
         {"compensate_middle_grey", "on"}, {"curve_nodes[0]", "0"}, {"curve_nodes[1]", "0"},
         {"curve_nodes[2]", "0.25"}, {"curve_nodes[3]", "0.15"}, {"curve_nodes[4]", "0.5"},
         {"curve_nodes[5]", "0.5"}, {"curve_nodes[6]", "0.75"}, {"curve_nodes[7]", "0.85"},
         {"curve_nodes[8]", "1"}, {"curve_nodes[9]", "1"}, {"curve_num_nodes[0]", "5"})},
    {0},
};

const mt_description description = {
    .info.name = "rgbcurve",
    .info.label = "RGB curve",
    .info.purpose = "Bends the tones with a drawn curve, or the colours with one for each "
                    "channel. It works on scene light, before the tone mapper.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .info.roles.graph = &graph,
    .init_params = init_params,
};
