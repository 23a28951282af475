/* Colourise: its fields, defaults and panel. */
#include "kernels/hsl.h"
#include "metol/legacy.h"
#include "metol/reading.h"

#include "params.h"

static const mt_choice spaces[] = {
    {"adobe_rgb", ADOBE_RGB, .label = "Adobe RGB"}, {"srgb", SRGB, .label = "sRGB"}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, hue), .label = "hue", .range = {0, 1},
     .flags = MT_PARAM_HSL_HUE | MT_PARAM_BOUNDED, MT_TURNS_IN_DEGREES},
    {MT_FIELD(params, saturation), .label = "saturation", .initial = {0.5}, .range = {-10, 10},
     .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, source_lightness_mix), .label = "source mix", .unit = "%", .initial = {50},
     .range = {-1000, 1000}, .slider = {0, 100}},
    {MT_FIELD(params, lightness), .label = "lightness", .unit = "%", .initial = {50},
     .range = {-1000, 1000}, .slider = {0, 100}},
    {MT_FIELD(params, version), .label = "space of the colour", .initial = {SRGB},
     .choices = spaces, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static const mt_control layout[] = {
    {.field = "hue"},
    {.field = "saturation"},
    {.field = "lightness"},
    {.field = "source_lightness_mix"},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("version")},
    {0},
};

static const mt_preset presets[] = {
    {.name = "sepia",
     .values = MT_VALUES({"hue", "0.07"}, {"saturation", "0.35"}, {"lightness", "17"},
                         {"source_lightness_mix", "95"})},
    {.name = "blueprint",
     .values = MT_VALUES({"hue", "0.6"}, {"saturation", "0.6"}, {"lightness", "20"},
                         {"source_lightness_mix", "85"})},
    {0},
};

static void pick_tint(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb linear = mt_lab_in_space(reading->mean, MT_PROFILE_SRGB);
    const mt_encoding srgb = {1 / 2.4f, 1.055f, 0.055f, 12.92f, 0.0031308f};
    const mt_rgb hsl = mt_rgb_to_hsl(mt_rgb_of(
        mt_encode(linear.r, &srgb), mt_encode(linear.g, &srgb), mt_encode(linear.b, &srgb)));
    p->hue = hsl.r;
    p->saturation = hsl.g;
}

static const mt_picker pickers[] = {
    {"tint", NULL, "Takes an area's colour", pick_tint, .beside = "hue"},
    {0},
};

/* ---- Old versions ---- */

MT_DEFINE_APPENDING(lift_v1, params, offsetof(params, version), sizeof(params),
                    .version = ADOBE_RGB)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, version), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "colorize",
    .info.label = "colourise",
    .info.purpose = "Gives the whole picture one colour, and keeps a share of its lightness. It is "
                    "most useful with a mask or a blend mode.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
