/* Fill light: its fields, defaults and panel. */
#include "metol/reading.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, ev), .label = "exposure", .unit = "EV", .initial = {0.33}, .range = {-32, 32},
     .slider = {-2, 2}},
    {MT_FIELD(params, center), .label = "centre", .range = {-100, 100}, .slider = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, width), .label = "width", .initial = {4}, .range = {0.001, 1000},
     .slider = {2, 10}, .unit = "EV"},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_HISTOGRAM, .field = "center"},
    {.field = "ev"},
    {.field = "center"},
    {.field = "width"},
    {0},
};

static const mt_graph_role graph = {.place = mt_place_by_lab};

static void pick_centre(void *block, const mt_reading *reading)
{
    ((params *)block)->center = mt_clamp(reading->mean.r / 100, 0, 1);
}

static const mt_picker pickers[] = {
    {"centre", NULL, "Centres the light on an area's lightness", pick_centre, .beside = "center"},
    {0},
};

const mt_description description = {
    .info.name = "relight",
    .info.label = "fill light",
    .info.purpose =
        "Brightens or darkens the tones around one lightness. The tone equaliser has replaced it.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .info.roles.graph = &graph,
    .info.pickers = pickers,
};
