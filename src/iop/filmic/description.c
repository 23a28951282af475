/* Filmic: its fields, defaults and panel. */
#include <string.h>

#include "metol/spline.h"

#include "params.h"

static const mt_choice interpolators[] = {{"contrasted", MT_SPLINE_NATURAL},
                                          {"faded", MT_SPLINE_CATMULL},
                                          {"linear", MT_SPLINE_MONOTONE},
                                          {"optimized", MEAN_OF_TWO, .label = "optimised"},
                                          {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, grey_point_source), .label = "middle grey luminance", .unit = "%",
     .initial = {18}, .range = {0, 1e4}, .slider = {0.1, 36}},
    {MT_FIELD(params, black_point_source), .label = "black relative exposure", .unit = "EV",
     .initial = {-8.65}, .range = {-64, 64}, .slider = {-14, -3}},
    {MT_FIELD(params, white_point_source), .label = "white relative exposure", .unit = "EV",
     .initial = {2.45}, .range = {-64, 64}, .slider = {2, 8}},
    {MT_FIELD(params, security_factor), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, grey_point_target), .label = "display's grey", .unit = "%", .initial = {18},
     .range = {0, 100}, .slider = {0.1, 50}},
    {MT_FIELD(params, black_point_target), .label = "display's black", .unit = "%",
     .range = {-100, 100}, .slider = {0, 100}},
    {MT_FIELD(params, white_point_target), .label = "display's white", .unit = "%",
     .initial = {100}, .range = {0, 200}, .slider = {0, 100}},
    {MT_FIELD(params, output_power), .label = "display's gamma", .initial = {2.2},
     .range = {0.1, 10}, .slider = {1, 2.4}},
    {MT_FIELD(params, latitude_stops), .label = "latitude", .unit = "EV", .initial = {2},
     .range = {-128, 128}, .slider = {2, 8}},
    {MT_FIELD(params, contrast), .label = "contrast", .initial = {1.5}, .range = {-100, 100},
     .slider = {1, 2}},
    {MT_FIELD(params, saturation), .label = "extreme saturation", .unit = "%", .initial = {100},
     .range = {-1e4, 1e4}, .slider = {0, 200}},
    {MT_FIELD(params, global_saturation), .label = "saturation", .unit = "%", .initial = {100},
     .range = {-1e4, 1e4}, .slider = {0, 200}},
    {MT_FIELD(params, balance), .label = "shadows ↔ highlights", .unit = "%",
     .range = {-1000, 1000}, .slider = {-50, 50}},
    {MT_FIELD(params, interpolator), .label = "intent", .choices = interpolators,
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, preserve_color), .label = "preserve colours", .flags = MT_PARAM_SWITCH},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_RESPONSE},
    {.field = "grey_point_source"},
    {.field = "white_point_source"},
    {.field = "black_point_source"},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("levels")},
    {.kind = MT_CONTROL_HEADING, .title = "look"},
    {.field = "contrast"},
    {.field = "latitude_stops"},
    {.field = "balance"},
    {.field = "interpolator"},
    {.field = "global_saturation"},
    {.field = "saturation"},
    {.field = "preserve_color"},
    {.kind = MT_CONTROL_FOLD, .title = "display"},
    {.field = "black_point_target"},
    {.field = "grey_point_target"},
    {.field = "white_point_target"},
    {.field = "output_power"},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float up_to_saturation[11], balance;
    int interpolator;
    gboolean preserve_color; /* not in version 1 */
} params_v2;

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    params *p = next;
    *p = (params){.global_saturation = 100,
                  .balance = o->balance,
                  .interpolator = o->interpolator,
                  .preserve_color = o->preserve_color};
    memcpy(p, o->up_to_saturation, sizeof o->up_to_saturation);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params_v2, preserve_color)},
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "filmic",
    .info.label = "filmic (old)",
    .info.purpose = "Maps the scene's range of light to the display's with an S-shaped curve. "
                    "Filmic RGB has replaced it.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_TONE_MAPPER | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
