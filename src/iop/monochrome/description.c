/* Monochrome: its fields, defaults and panel. */
#include "metol/reading.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, a), .label = "filter: green to magenta", .range = {-256, 256},
     .slider = {-128, 128}},
    {MT_FIELD(params, b), .label = "filter: blue to yellow", .range = {-256, 256},
     .slider = {-128, 128}},
    {MT_FIELD(params, size), .label = "filter size", .initial = {2}, .range = {0.01, 10},
     .slider = {0.5, 3}},
    {MT_FIELD(params, highlights), .label = "keep the highlights", .range = {0, 1}, MT_IN_PERCENT},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_WHEELS,
     .fields = MT_LIST("a", "b"),
     .names = MT_LIST("filter"),
     .axis = MT_GRAPH_OPPONENTS},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("filter")},
    {.field = "size"},
    {.field = "highlights"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "red filter", .values = MT_VALUES({"a", "32"}, {"b", "64"}, {"size", "2.3"})},
    {.name = "yellow filter", .values = MT_VALUES({"a", "0"}, {"b", "70"}, {"size", "1.8"})},
    {.name = "green filter", .values = MT_VALUES({"a", "-50"}, {"b", "40"}, {"size", "1.5"})},
    {.name = "blue filter", .values = MT_VALUES({"a", "10"}, {"b", "-60"}, {"size", "1.5"})},
    {0},
};

static void pick_filter(void *block, const mt_reading *reading)
{
    params *p = block;
    const mt_rgb spread = mt_rgb_sub(reading->most, reading->least);
    p->a = reading->mean.g;
    p->b = reading->mean.b;
    p->size = mt_clamp((spread.g + spread.b) / 128, 0.5f, 3);
}

static const mt_picker pickers[] = {
    {"filter", "filter from an area", "Makes the filter pass an area's colours", pick_filter},
    {0},
};

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, highlights)},
    {0},
};

const mt_description description = {
    .info.name = "monochrome",
    .info.label = "monochrome",
    .info.purpose = "Converts to black and white, as if through a coloured filter. Colours near "
                    "the filter's stay light, and the others darken.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
