/* Clarity: its fields, defaults, panel and presets. */
#include <string.h>

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, amount), .label = "amount", .initial = {0.5}, .range = {-1, 4},
     .slider = {-1, 2}},
    {MT_FIELD(params, radius), .label = "radius", .unit = "px", .initial = {20}, .range = {1, 60}},
    {MT_FIELD(params, curve), .label = "strength by tone", MT_CURVES_FIELD},
    {MT_FIELD(params, curve_nodes), .label = "nodes", .initial = {3}, .range = {1, MT_CURVE_NODES}},
    {MT_FIELD(params, curve_type), .label = "interpolation", .initial = {MT_SPLINE_MONOTONE},
     .choices = mt_spline_choices},
    {0},
};

/* A row of the table has room for only four defaults, and the curve needs six. */
static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    static const float mid_tones[][2] = {{0, 0}, {0.5f, 1}, {1, 0}};
    memcpy(((params *)block)->curve, mid_tones, sizeof mid_tones);
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "amount"},
    {.field = "radius"},
    {.kind = MT_CONTROL_CURVES, .field = "curve", .names = MT_LIST("strength")},
    {0},
};

static const mt_preset presets[] = {
    {.name = "soft skin", .values = MT_VALUES({"amount", "-0.6"}, {"radius", "8"})},
    {0},
};

const mt_description description = {
    .info.name = "clarity",
    .info.label = "clarity",
    .info.purpose = "Adds local contrast. The curve says how much each tone gets, and its middle "
                    "is the picture's mean lightness.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.layout = layout,
    .info.presets = presets,
    .follows = "filmicrgb",
    .init_params = init_params,
};
