/* Split toning: its fields, defaults and panel. */
#include "kernels/hsl.h"
#include "metol/reading.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, shadow_hue), .label = "shadows: hue", .range = {0, 1},
     .flags = MT_PARAM_HSL_HUE | MT_PARAM_BOUNDED, MT_TURNS_IN_DEGREES},
    {MT_FIELD(params, shadow_saturation), .label = "shadows: saturation", .initial = {0.5},
     .range = {-10, 10}, .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, highlight_hue), .label = "highlights: hue", .initial = {0.2}, .range = {0, 1},
     .flags = MT_PARAM_HSL_HUE | MT_PARAM_BOUNDED, MT_TURNS_IN_DEGREES},
    {MT_FIELD(params, highlight_saturation), .label = "highlights: saturation", .initial = {0.5},
     .range = {-10, 10}, .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, balance), .label = "properties: balance", .initial = {0.5},
     .range = {-100, 100}, .slider = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, compress), .label = "properties: compress", .unit = "%", .initial = {33},
     .range = {-1000, 1000}, .slider = {0, 100}},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_WHEELS,
     .fields = MT_LIST("shadow_hue", "shadow_saturation", "highlight_hue", "highlight_saturation"),
     .names = MT_LIST("shadows", "highlights"),
     .axis = MT_GRAPH_HSL_HUES},
    {.field = "shadow_hue"},
    {.field = "shadow_saturation"},
    {.field = "highlight_hue"},
    {.field = "highlight_saturation"},
    {.field = "balance"},
    {.field = "compress"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "teal and amber",
     .values = MT_VALUES({"shadow_hue", "0.52"}, {"highlight_hue", "0.1"}, {"balance", "0.3"},
                         {"compress", "10"})},
    {.name = "brown and cream",
     .values = MT_VALUES({"shadow_hue", "0.06"}, {"highlight_hue", "0.12"},
                         {"highlight_saturation", "0.35"}, {"compress", "0"})},
    {0},
};

static void pick_tint(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb hsl = mt_rgb_to_hsl(reading->mean);
    *(reading->variant ? &p->highlight_hue : &p->shadow_hue) = hsl.r;
    *(reading->variant ? &p->highlight_saturation : &p->shadow_saturation) = hsl.g;
}

static const mt_picker pickers[] = {
    {"shadows", NULL, "Gives the shadows an area's colour", pick_tint, .beside = "shadow_hue"},
    {"highlights", NULL, "Gives the highlights an area's colour", pick_tint, TRUE,
     .beside = "highlight_hue"},
    {0},
};

const mt_description description = {
    .info.name = "splittoning",
    .info.label = "split toning",
    .info.purpose = "Tones the shadows with one colour and the highlights with another. The tones "
                    "between them stay as they are.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.presets = presets,
    .info.layout = layout,
    .info.pickers = pickers,
};
