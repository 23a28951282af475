/* Colour equaliser: its fields, defaults and panel. */
#include "kernels/maths.h"

#include "params.h"

#define FACTOR .initial = {1}, .range = {0, 2}, .slider = {0.5, 1.5}
#define SHIFT .unit = "°", .range = {-180, 180}, .slider = {-60, 60}

static const mt_param fields[] = {
    {MT_FIELD(params, threshold), .label = "saturation threshold", .initial = {0.1},
     .range = {0, 0.3}},
    {MT_FIELD(params, smoothing_hue), .label = "smoothing of the hue curve", .initial = {1},
     .range = {0.05, 2}, .slider = {0.05, 1.5}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, contrast), .label = "contrast of the threshold", .range = {-1, 1}},
    {MT_FIELD(params, white_level), .label = "white level", .unit = "EV", .initial = {1},
     .range = {-2, 16}, .slider = {-2, 2}},
    {MT_FIELD(params, chroma_size), .label = "hue analysis radius", .unit = "px", .initial = {1.5},
     .range = {1, 10}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, param_size), .label = "effect radius", .unit = "px", .initial = {1},
     .range = {1, 128}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, use_filter), .label = "use guided filters", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, sat_red), .label = "saturation: red", FACTOR},
    {MT_FIELD(params, sat_orange), .label = "saturation: orange", FACTOR},
    {MT_FIELD(params, sat_yellow), .label = "saturation: yellow", FACTOR},
    {MT_FIELD(params, sat_green), .label = "saturation: green", FACTOR},
    {MT_FIELD(params, sat_cyan), .label = "saturation: cyan", FACTOR},
    {MT_FIELD(params, sat_blue), .label = "saturation: blue", FACTOR},
    {MT_FIELD(params, sat_lavender), .label = "saturation: lavender", FACTOR},
    {MT_FIELD(params, sat_magenta), .label = "saturation: magenta", FACTOR},
    {MT_FIELD(params, hue_red), .label = "hue: red", SHIFT},
    {MT_FIELD(params, hue_orange), .label = "hue: orange", SHIFT},
    {MT_FIELD(params, hue_yellow), .label = "hue: yellow", SHIFT},
    {MT_FIELD(params, hue_green), .label = "hue: green", SHIFT},
    {MT_FIELD(params, hue_cyan), .label = "hue: cyan", SHIFT},
    {MT_FIELD(params, hue_blue), .label = "hue: blue", SHIFT},
    {MT_FIELD(params, hue_lavender), .label = "hue: lavender", SHIFT},
    {MT_FIELD(params, hue_magenta), .label = "hue: magenta", SHIFT},
    {MT_FIELD(params, bright_red), .label = "brightness: red", FACTOR},
    {MT_FIELD(params, bright_orange), .label = "brightness: orange", FACTOR},
    {MT_FIELD(params, bright_yellow), .label = "brightness: yellow", FACTOR},
    {MT_FIELD(params, bright_green), .label = "brightness: green", FACTOR},
    {MT_FIELD(params, bright_cyan), .label = "brightness: cyan", FACTOR},
    {MT_FIELD(params, bright_blue), .label = "brightness: blue", FACTOR},
    {MT_FIELD(params, bright_lavender), .label = "brightness: lavender", FACTOR},
    {MT_FIELD(params, bright_magenta), .label = "brightness: magenta", FACTOR},
    {MT_FIELD(params, hue_shift), .label = "node placement", .unit = "°", .range = {-23, 23}},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_NODES,
     .fields = MT_LIST("sat_red", "hue_red", "bright_red"),
     .nodes = 8,
     .names = MT_LIST("saturation", "hue", "brightness"),
     .axis = MT_GRAPH_NAMED_HUES},
    {.field = "hue_shift"},

    {.kind = MT_CONTROL_FOLD, .title = "filters"},
    {.field = "use_filter"},
    {.field = "threshold"},
    {.field = "contrast"},
    {.field = "chroma_size"},
    {.field = "param_size"},
    {.field = "white_level"},
    {.field = "smoothing_hue"},
    {0},
};

/* ---- Old versions ---- */

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    curves c = {*(const params *)old};
    c.named.threshold = 0.024f;
    for (int i = 0; i < NODES; i++) {
        c.saturation[i] = mt_mix(1, c.saturation[i], 0.75f);
        c.brightness[i] = mt_mix(1, c.brightness[i], 0.75f);
    }
    *(params *)next = c.named;
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = next;
    *p = *(const params *)old;
    p->contrast = -5 * mt_max(p->threshold - 0.024f, 0);
    p->threshold += 0.1f;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, hue_shift)},
    {.version = 2, .size = sizeof(params), .lift = lift_v2},
    {.version = 3, .size = sizeof(params), .lift = lift_v3},
    {0},
};

const mt_description description = {
    .info.name = "colorequal",
    .info.label = "colour equaliser",
    .info.purpose = "Changes the hue, saturation and brightness of eight ranges of hue. Nearly "
                    "grey colours are spared, since their hue is noise.",
    .info.version = 4,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
