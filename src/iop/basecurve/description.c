/* Base curve: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"
#include "metol/norm.h"
#include "metol/reading.h"
#include "metol/spline.h"

#include "params.h"

static const mt_choice fusions[] = {{"none", 0}, {"two_exposures", 1}, {"three_exposures", 2}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, basecurve), .label = "curve", .initial = {0, 0, 1, 1}, MT_CURVES_FIELD},
    {MT_FIELD(params, basecurve_nodes), .label = "nodes", .initial = {2},
     .range = {0, MT_CURVE_NODES}},
    {MT_FIELD(params, basecurve_type), .label = "interpolation", .choices = mt_spline_choices,
     .initial = {MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE}},
    {MT_FIELD(params, exposure_fusion), .label = "fusion", .choices = fusions},
    {MT_FIELD(params, exposure_stops), .label = "exposure shift", .unit = "EV", .initial = {1},
     .range = {0, 4}},
    {MT_FIELD(params, exposure_bias), .label = "exposure bias", .initial = {1}, .range = {-1, 1}},
    {MT_FIELD(params, preserve_colors), .label = "preserve colours", .initial = {MT_NORM_LUMINANCE},
     .choices = mt_norm_choices},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_CURVES, .field = "basecurve", .names = MT_LIST("all")},
    {.field = "basecurve_type", .names = MT_LIST("interpolation")},
    {.field = "preserve_colors"},
    {.field = "exposure_fusion"},
    {.field = "exposure_stops",
     .when = {"exposure_fusion", MT_LIST("two_exposures", "three_exposures")}},
    {.field = "exposure_bias",
     .when = {"exposure_fusion", MT_LIST("two_exposures", "three_exposures")}},
    {0},
};

static void place(const void *block, const mt_reading *reading, float *places)
{
    const mt_norm norm = mt_norm_new(((const params *)block)->preserve_colors, reading->to_xyz);
    for (gsize i = 0; i < reading->count; i++)
        places[i] = mt_norm_of(&norm, reading->pixels[i]);
}

static const mt_graph_role graph = {.place = place};

static const mt_preset presets[] = {
    {.name = "like a camera's JPEG",
     .values =
         MT_VALUES({"basecurve[0]", "0"}, {"basecurve[1]", "0"}, {"basecurve[2]", "0.02"},
                   {"basecurve[3]", "0.02"}, {"basecurve[4]", "0.1"}, {"basecurve[5]", "0.22"},
                   {"basecurve[6]", "0.3"}, {"basecurve[7]", "0.64"}, {"basecurve[8]", "0.62"},
                   {"basecurve[9]", "0.91"}, {"basecurve[10]", "1"}, {"basecurve[11]", "1"},
                   {"basecurve_nodes[0]", "6"})},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float x[6], y[6];
    int preset;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    params p = {.basecurve_nodes = {6}, .basecurve_type = {MT_SPLINE_NATURAL}};
    for (int k = 0; k < 6; k++) {
        p.basecurve[2 * k] = o->x[k];
        p.basecurve[2 * k + 1] = o->y[k];
    }
    memcpy(next, &p, V2_SIZE);
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {0};
    memcpy(&p, old, V4_SIZE);
    if (!p.exposure_fusion && p.exposure_stops == 0)
        p.exposure_stops = 1;
    memcpy(next, &p, V4_SIZE);
}

MT_DEFINE_APPENDING(lift_v4, params, V4_SIZE, V5_SIZE, .exposure_bias = 1)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = V2_SIZE},
    {.version = 3, .size = V4_SIZE, .lift = lift_v3},
    {.version = 4, .size = V4_SIZE, .lift = lift_v4},
    {.version = 5, .size = V5_SIZE},
    {0},
};

const mt_description description = {
    .info.name = "basecurve",
    .info.label = "base curve",
    .info.purpose = "Gives the tones of a camera's JPEG, and can fuse exposures to open the "
                    "shadows. It is the tone mapper of older edits.",
    .info.version = 6,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_FOR_RAWS,
    .info.layout = layout,
    .info.roles.graph = &graph,
    .info.presets = presets,
    .legacy_params = legacy_params,
};
