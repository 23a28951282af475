/* Colour balance: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"

#include "params.h"

static const mt_choice modes[] = {
    {"slope_offset_power", SLOPE_OFFSET_POWER, .label = "slope, offset, power"},
    {"lift_gamma_gain", LIFT_GAMMA_GAIN, .label = "lift, gamma, gain"},
    {"lift_gamma_gain_srgb", LEGACY, .label = "lift, gamma, gain (sRGB)"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "mode", .initial = {SLOPE_OFFSET_POWER}, .choices = modes},
    {MT_FIELD(params, lift), .label = "shadows", .initial = {1, 1, 1, 1}, .range = {0, 2},
     .slider = {0.95, 1.05}},
    {MT_FIELD(params, gamma), .label = "mid-tones", .initial = {1, 1, 1, 1}, .range = {0, 2},
     .slider = {0.7, 1.3}},
    {MT_FIELD(params, gain), .label = "highlights", .initial = {1, 1, 1, 1}, .range = {0, 2},
     .slider = {0.5, 1.5}},
    {MT_FIELD(params, saturation), .label = "input saturation", .initial = {1}, .range = {0, 2},
     .slider = {0.5, 1.5}, MT_IN_PERCENT},
    {MT_FIELD(params, contrast), .label = "flatness", .initial = {1}, .range = {0.01, 1.99},
     .slider = {0.5, 1.5}},
    {MT_FIELD(params, grey), .label = "contrast fulcrum", .unit = "%", .initial = {18},
     .range = {0.1, 100}},
    {MT_FIELD(params, saturation_out), .label = "output saturation", .initial = {1},
     .range = {0, 2}, .slider = {0.5, 1.5}, MT_IN_PERCENT},
    {0},
};

static const mt_control layout[] = {
    {.field = "mode"},
    {.field = "saturation", .when = {"mode", MT_LIST("slope_offset_power", "lift_gamma_gain")}},
    {.field = "saturation_out", .when = {"mode", MT_LIST("slope_offset_power", "lift_gamma_gain")}},
    {.field = "contrast", .when = {"mode", MT_LIST("slope_offset_power", "lift_gamma_gain")}},
    {.field = "grey", .when = {"mode", MT_LIST("slope_offset_power", "lift_gamma_gain")}},
    {.kind = MT_CONTROL_PICKERS,
     .names = MT_LIST("luma", "colours"),
     .when = {"mode", MT_LIST("slope_offset_power")}},
    {.kind = MT_CONTROL_FOLD, .title = "shadows"},
    {.field = "lift", .names = MT_LIST("factor", "red", "green", "blue")},
    {.kind = MT_CONTROL_FOLD, .title = "mid-tones"},
    {.field = "gamma", .names = MT_LIST("factor", "red", "green", "blue")},
    {.kind = MT_CONTROL_FOLD, .title = "highlights"},
    {.field = "gain", .names = MT_LIST("factor", "red", "green", "blue")},
    {0},
};

/* ---- Old versions ---- */

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {LEGACY, .saturation = 1, .contrast = 1, .grey = 18};
    memcpy((char *)&p + offsetof(params, lift), old, V1_SIZE);
    memcpy(next, &p, V2_SIZE);
}

MT_DEFINE_APPENDING(lift_v2, params, V2_SIZE, sizeof(params), .saturation_out = 1)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = V1_SIZE, .lift = lift_v1},
    {.version = 2, .size = V2_SIZE, .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "colorbalance",
    .info.label = "colour balance",
    .info.purpose = "Tints and brightens shadows, mid-tones and highlights, as in video grading. "
                    "For a new edit, colour balance RGB does more.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
