/* Colour balance RGB: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"
#include "metol/tools.h"

#include "params.h"

static const mt_choice formulas[] = {
    {"ucs", UCS, .label = "darktable UCS"},
    {"jzazbz", JZAZBZ, .label = "JzAzBz"},
    {0},
};

#define SIGNED(usual) .range = {-1, 1}, .slider = {-(usual), usual}, MT_IN_PERCENT
#define CHROMA(usual) .range = {0, 1}, .slider = {0, usual}, MT_IN_PERCENT
#define HUE .unit = "°", .range = {0, 360}, .flags = MT_PARAM_LCH_HUE

static const mt_param fields[] = {
    {MT_FIELD(params, shadows_Y), .label = "shadows lift: luminance", SIGNED(1)},
    {MT_FIELD(params, shadows_C), .label = "shadows lift: chroma", CHROMA(0.5)},
    {MT_FIELD(params, shadows_H), .label = "shadows lift: hue", HUE},
    {MT_FIELD(params, midtones_Y), .label = "power: luminance", SIGNED(0.25)},
    {MT_FIELD(params, midtones_C), .label = "power: chroma", CHROMA(0.1)},
    {MT_FIELD(params, midtones_H), .label = "power: hue", HUE},
    {MT_FIELD(params, highlights_Y), .label = "highlights gain: luminance", SIGNED(0.5)},
    {MT_FIELD(params, highlights_C), .label = "highlights gain: chroma", CHROMA(0.2)},
    {MT_FIELD(params, highlights_H), .label = "highlights gain: hue", HUE},
    {MT_FIELD(params, global_Y), .label = "global offset: luminance", SIGNED(0.05)},
    {MT_FIELD(params, global_C), .label = "global offset: chroma", CHROMA(0.01)},
    {MT_FIELD(params, global_H), .label = "global offset: hue", HUE},
    {MT_FIELD(params, shadows_weight), .label = "shadows fall-off", .initial = {1}, .range = {0, 3},
     MT_IN_PERCENT},
    {MT_FIELD(params, white_fulcrum), .label = "white fulcrum", .unit = "EV", .range = {-16, 16},
     .slider = {-2, 2}},
    {MT_FIELD(params, highlights_weight), .label = "highlights fall-off", .initial = {1},
     .range = {0, 3}, MT_IN_PERCENT},
    {MT_FIELD(params, chroma_shadows), .label = "chroma: shadows", SIGNED(1)},
    {MT_FIELD(params, chroma_highlights), .label = "chroma: highlights", SIGNED(1)},
    {MT_FIELD(params, chroma_global), .label = "chroma: global", SIGNED(0.5)},
    {MT_FIELD(params, chroma_midtones), .label = "chroma: mid-tones", SIGNED(1)},
    {MT_FIELD(params, saturation_global), .label = "saturation: global", SIGNED(1)},
    {MT_FIELD(params, saturation_highlights), .label = "saturation: highlights", SIGNED(1)},
    {MT_FIELD(params, saturation_midtones), .label = "saturation: mid-tones", SIGNED(1)},
    {MT_FIELD(params, saturation_shadows), .label = "saturation: shadows", SIGNED(1)},
    {MT_FIELD(params, hue_angle), .label = "hue shift", .unit = "°", .range = {-180, 180}},
    {MT_FIELD(params, brilliance_global), .label = "brilliance: global", SIGNED(0.5)},
    {MT_FIELD(params, brilliance_highlights), .label = "brilliance: highlights", SIGNED(0.5)},
    {MT_FIELD(params, brilliance_midtones), .label = "brilliance: mid-tones", SIGNED(0.5)},
    {MT_FIELD(params, brilliance_shadows), .label = "brilliance: shadows", SIGNED(0.5)},
    {MT_FIELD(params, mask_grey_fulcrum), .label = "mask middle-grey fulcrum", .initial = {0.1845},
     .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, vibrance), .label = "global vibrance", SIGNED(0.5)},
    {MT_FIELD(params, grey_fulcrum), .label = "contrast grey fulcrum", .initial = {0.1845},
     .range = {0, 1}, .slider = {0.1, 0.5}, MT_IN_PERCENT},
    {MT_FIELD(params, contrast), .label = "contrast", SIGNED(0.5)},
    {MT_FIELD(params, saturation_formula), .label = "saturation formula", .initial = {UCS},
     .choices = formulas},
    {0},
};

static const mt_control layout[] = {
    {.field = "vibrance"},
    {.field = "contrast"},
    {.field = "hue_angle"},
    {.field = "saturation_global"},
    {.field = "saturation_shadows"},
    {.field = "saturation_midtones"},
    {.field = "saturation_highlights"},
    {.kind = MT_CONTROL_FOLD, .title = "4 ways"},
    {.kind = MT_CONTROL_WHEELS,
     .fields = MT_LIST("shadows_H", "shadows_C", "highlights_H", "highlights_C", "midtones_H",
                       "midtones_C", "global_H", "global_C"),
     .names = MT_LIST("shadows lift", "highlights gain", "power", "global offset"),
     .axis = MT_GRAPH_LCH_HUES},
    {.field = "shadows_Y"},
    {.field = "shadows_H"},
    {.field = "shadows_C"},
    {.field = "highlights_Y"},
    {.field = "highlights_H"},
    {.field = "highlights_C"},
    {.field = "midtones_Y"},
    {.field = "midtones_H"},
    {.field = "midtones_C"},
    {.field = "global_Y"},
    {.field = "global_H"},
    {.field = "global_C"},
    {.kind = MT_CONTROL_FOLD, .title = "brilliance"},
    {.field = "brilliance_global"},
    {.field = "brilliance_shadows"},
    {.field = "brilliance_midtones"},
    {.field = "brilliance_highlights"},
    {.kind = MT_CONTROL_FOLD, .title = "chroma"},
    {.field = "chroma_global"},
    {.field = "chroma_shadows"},
    {.field = "chroma_midtones"},
    {.field = "chroma_highlights"},
    {.kind = MT_CONTROL_FOLD, .title = "masks"},
    {.field = "shadows_weight"},
    {.field = "mask_grey_fulcrum"},
    {.field = "highlights_weight"},
    {.field = "white_fulcrum"},
    {.field = "grey_fulcrum"},
    {.field = "saturation_formula"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "natural",
     .values = MT_VALUES({"vibrance", "0.1"}, {"saturation_shadows", "0.2"},
                         {"saturation_highlights", "-0.15"})},
    {.name = "vivid",
     .values = MT_VALUES({"vibrance", "0.2"}, {"contrast", "0.05"}, {"saturation_global", "0.2"},
                         {"saturation_shadows", "0.25"}, {"saturation_highlights", "-0.15"})},
    {.name = "warm highlights, cool shadows",
     .values = MT_VALUES({"highlights_H", "75"}, {"highlights_C", "0.03"}, {"shadows_H", "255"},
                         {"shadows_C", "0.015"})},
    {.name = "basic colourfulness",
     .values = MT_VALUES({"vibrance", "0.2"}, {"saturation_global", "0.2"},
                         {"saturation_shadows", "0.25"}, {"saturation_highlights", "-0.25"})},
    {.name = "muted", .values = MT_VALUES({"saturation_global", "-0.25"}, {"contrast", "-0.05"})},
    {.name = "teal and orange",
     .values = MT_VALUES({"highlights_H", "55"}, {"highlights_C", "0.05"}, {"shadows_H", "215"},
                         {"shadows_C", "0.04"}, {"contrast", "0.05"})},
    {.name = "matte blacks", .values = MT_VALUES({"global_Y", "0.008"}, {"contrast", "0.08"})},
    {0},
};

static const mt_quick_slider quick_sliders[] = {
    {"contrast", "%", MT_GROUP_TONE, 20, {-50, 50}, "contrast", 100},
    {"vibrance", "%", MT_GROUP_COLOUR, 10, {-100, 100}, "vibrance", 100},
    {"saturation", "%", MT_GROUP_COLOUR, 20, {-100, 100}, "saturation_global", 100},
    {0},
};

/* ---- Old versions ---- */

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {0};
    memcpy(&p, old, V1_SIZE);
    p.saturation_global /= 100;
    memcpy(next, &p, V2_SIZE);
}

MT_DEFINE_APPENDING(lift_v2, params, V2_SIZE, V3_SIZE, .mask_grey_fulcrum = 0.1845f)

MT_DEFINE_APPENDING(lift_v3, params, V3_SIZE, V4_SIZE, .grey_fulcrum = 0.1845f)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = V1_SIZE, .lift = lift_v1},
    {.version = 2, .size = V2_SIZE, .lift = lift_v2},
    {.version = 3, .size = V3_SIZE, .lift = lift_v3},
    {.version = 4, .size = V4_SIZE},
    {0},
};

const mt_description description = {
    .info.name = "colorbalancergb",
    .info.label = "colour balance RGB",
    .info.purpose = "Grades the tint, saturation and brilliance of shadows, mid-tones and "
                    "highlights. It keeps hues as they look, and eases colours into the working "
                    "gamut.",
    .info.version = 5,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.quick_sliders = quick_sliders,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
