/* Colour equaliser: its fields, defaults and panel. */
#include "kernels/hsl.h"
#include "kernels/maths.h"
#include "kernels/ucs.h"
#include "kernels/yrg.h"
#include "metol/gamut.h"
#include "metol/reading.h"

#include "params.h"

#define FACTOR .initial = {1}, .range = {0, 2}, .slider = {0.5, 1.5}, MT_IN_PERCENT
#define SHIFT .unit = "°", .range = {-180, 180}, .slider = {-60, 60}

static const mt_param fields[] = {
    {MT_FIELD(params, threshold), .label = "saturation threshold", .initial = {0.1},
     .range = {0, 0.3}, MT_IN_PERCENT},
    {MT_FIELD(params, smoothing_hue), .label = "hue curve", .initial = {1}, .range = {0.05, 2},
     .slider = {0.05, 1.5}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, contrast), .label = "contrast", .range = {-1, 1}},
    {MT_FIELD(params, white_level), .label = "white level", .unit = "EV", .initial = {1},
     .range = {-2, 16}, .slider = {-2, 2}},
    {MT_FIELD(params, chroma_size), .label = "hue analysis radius", .unit = "px", .initial = {1.5},
     .range = {1, 10}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, param_size), .label = "effect radius", .unit = "px", .initial = {1},
     .range = {1, 128}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, use_filter), .label = "use guided filter", .initial = {TRUE},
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
    {.kind = MT_CONTROL_FOLD, .title = "saturation"},
    {.field = "sat_red"},
    {.field = "sat_orange"},
    {.field = "sat_yellow"},
    {.field = "sat_green"},
    {.field = "sat_cyan"},
    {.field = "sat_blue"},
    {.field = "sat_lavender"},
    {.field = "sat_magenta"},
    {.kind = MT_CONTROL_FOLD, .title = "hue"},
    {.field = "hue_red"},
    {.field = "hue_orange"},
    {.field = "hue_yellow"},
    {.field = "hue_green"},
    {.field = "hue_cyan"},
    {.field = "hue_blue"},
    {.field = "hue_lavender"},
    {.field = "hue_magenta"},
    {.kind = MT_CONTROL_FOLD, .title = "brightness"},
    {.field = "bright_red"},
    {.field = "bright_orange"},
    {.field = "bright_yellow"},
    {.field = "bright_green"},
    {.field = "bright_cyan"},
    {.field = "bright_blue"},
    {.field = "bright_lavender"},
    {.field = "bright_magenta"},
    {.kind = MT_CONTROL_FOLD, .title = "options"},
    {.field = "white_level"},
    {.field = "smoothing_hue"},
    {.field = "threshold"},
    {.field = "contrast"},
    {.field = "use_filter"},
    {.field = "chroma_size", .when = {"use_filter", MT_LIST("on")}},
    {.field = "param_size", .when = {"use_filter", MT_LIST("on")}},
    {0},
};

static const mt_preset presets[] = {
    {.name = "deeper sky",
     .values = MT_VALUES({"sat_blue", "1.2"}, {"sat_cyan", "1.1"}, {"bright_blue", "0.82"},
                         {"bright_cyan", "0.9"})},
    {.name = "gentle skin",
     .values = MT_VALUES({"sat_red", "0.92"}, {"sat_orange", "0.88"}, {"bright_orange", "1.08"})},
    {.name = "autumn",
     .values = MT_VALUES({"hue_yellow", "-15"}, {"hue_green", "-30"}, {"sat_orange", "1.2"},
                         {"sat_yellow", "1.15"})},
    {.name = "fresh greens",
     .values = MT_VALUES({"hue_yellow", "10"}, {"hue_green", "8"}, {"sat_green", "1.15"},
                         {"bright_green", "1.05"})},
    {.name = "teal and orange",
     .values = MT_VALUES({"hue_red", "12"}, {"hue_yellow", "-20"}, {"hue_green", "35"},
                         {"hue_blue", "-22"}, {"sat_green", "0.6"}, {"sat_lavender", "0.6"},
                         {"sat_magenta", "0.6"})},
    {0},
};

static void place(const void *block, const mt_reading *reading, float *places)
{
    const float red = (20 + ((const params *)block)->hue_shift) / 360;
    const mt_mat3 to_xyz = mt_matrix_to_float(mt_matrix_for_d65(reading->to_xyz));
    for (gsize i = 0; i < reading->count; i++) {
        const mt_vec2 uv = mt_ucs_uv(mt_apply(&to_xyz, reading->pixels[i]));
        places[i] = mt_wrap_hue(mt_angle(uv.x, uv.y) - red);
    }
}

static const mt_graph_role graph = {.place = place};

static void pick_white(void *block, const mt_reading *reading)
{
    const mt_mat3 to_grading = mt_matrix_to_float(mt_matrix_for_grading(reading->to_xyz));
    ((params *)block)->white_level =
        log2f(mt_grading_to_ych(mt_apply(&to_grading, reading->most)).y);
}

static const mt_picker pickers[] = {
    {"white", NULL, "Takes the brightest light for white", pick_white, .flags = MT_PICKER_OF_WHOLE,
     .beside = "white_level"},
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
    .info.presets = presets,
    .info.pickers = pickers,
    .info.roles.graph = &graph,
    .legacy_params = legacy_params,
};
