/* Tone curve: its fields, defaults and panel. */
#include <string.h>

#include "metol/norm.h"
#include "metol/reading.h"
#include "metol/spline.h"

#include "params.h"

static const mt_choice spaces[] = {
    {"rgb", RGB, .label = "RGB, linked"},
    {"xyz", XYZ, .label = "XYZ, linked"},
    {"lab", LAB, .label = "Lab, linked"},
    {"lab_independent", LAB_INDEPENDENT, .label = "Lab, independent"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, tonecurve), .label = "curves", MT_CURVES_FIELD},
    {MT_FIELD(params, tonecurve_nodes), .label = "nodes", .initial = {2, 3, 3},
     .range = {0, MT_CURVE_NODES}},
    {MT_FIELD(params, tonecurve_type), .label = "interpolation", .choices = mt_spline_choices,
     .initial = {MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE}},
    {MT_FIELD(params, tonecurve_autoscale_ab), .label = "colour space", .initial = {RGB},
     .choices = spaces},
    {MT_FIELD(params, tonecurve_preset), .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, tonecurve_unbound_ab), .label = "continue the curves of a and b",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, preserve_colors), .label = "preserve colours", .initial = {MT_NORM_AVERAGE},
     .choices = mt_norm_choices},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    static const float diagonals[3][MT_CURVE_SIZE] = {
        {0, 0, 1, 1}, {0, 0, 0.5f, 0.5f, 1, 1}, {0, 0, 0.5f, 0.5f, 1, 1}};
    memcpy(((params *)block)->tonecurve, diagonals, sizeof diagonals);
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_CURVES,
     .field = "tonecurve",
     .names = MT_LIST("L"),
     .when = {"tonecurve_autoscale_ab", MT_LIST("rgb", "xyz", "lab")}},
    {.kind = MT_CONTROL_CURVES,
     .field = "tonecurve",
     .names = MT_LIST("L", "a", "b"),
     .when = {"tonecurve_autoscale_ab", MT_LIST("lab_independent")}},
    {.field = "tonecurve_autoscale_ab"},
    {.field = "preserve_colors", .when = {"tonecurve_autoscale_ab", MT_LIST("rgb")}},
    {.kind = MT_CONTROL_FOLD, .title = "interpolation"},
    {.field = "tonecurve_type",
     .names = MT_LIST("L"),
     .when = {"tonecurve_autoscale_ab", MT_LIST("rgb", "xyz", "lab")}},
    {.field = "tonecurve_type",
     .names = MT_LIST("L", "a", "b"),
     .when = {"tonecurve_autoscale_ab", MT_LIST("lab_independent")}},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("tonecurve_unbound_ab")},
    {0},
};

static const mt_graph_role graph = {.place = mt_place_by_lab};

static const mt_preset presets[] = {
    {.name = "medium contrast",
     .values = MT_VALUES({"tonecurve[0]", "0"}, {"tonecurve[1]", "0"}, {"tonecurve[2]", "0.25"},
                         {"tonecurve[3]", "0.2"}, {"tonecurve[4]", "0.5"}, {"tonecurve[5]", "0.5"},
                         {"tonecurve[6]", "0.75"}, {"tonecurve[7]", "0.8"}, {"tonecurve[8]", "1"},
                         {"tonecurve[9]", "1"}, {"tonecurve_nodes[0]", "5"})},
    {.name = "high contrast",
     .values = MT_VALUES({"tonecurve[0]", "0"}, {"tonecurve[1]", "0"}, {"tonecurve[2]", "0.25"},
                         {"tonecurve[3]", "0.15"}, {"tonecurve[4]", "0.5"}, {"tonecurve[5]", "0.5"},
                         {"tonecurve[6]", "0.75"}, {"tonecurve[7]", "0.85"}, {"tonecurve[8]", "1"},
                         {"tonecurve[9]", "1"}, {"tonecurve_nodes[0]", "5"})},
    {.name = "matte",
     .values = MT_VALUES({"tonecurve[0]", "0"}, {"tonecurve[1]", "0.08"}, {"tonecurve[2]", "0.25"},
                         {"tonecurve[3]", "0.24"}, {"tonecurve[4]", "0.5"}, {"tonecurve[5]", "0.5"},
                         {"tonecurve[6]", "0.75"}, {"tonecurve[7]", "0.77"}, {"tonecurve[8]", "1"},
                         {"tonecurve[9]", "0.97"}, {"tonecurve_nodes[0]", "5"})},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float x[6], y[6];
    int preset;
} params_v1;

static void lift_v1(const mt_photo *photo, const void *old, void *next)
{
    const params_v1 *o = old;
    params p = {.tonecurve_nodes = {6, 3, 3},
                .tonecurve_type = {MT_SPLINE_NATURAL, MT_SPLINE_MONOTONE, MT_SPLINE_MONOTONE},
                .tonecurve_autoscale_ab = LAB};
    init_params(photo, FALSE, &p);
    for (int k = 0; k < 6; k++) {
        p.tonecurve[2 * k] = o->x[k];
        p.tonecurve[2 * k + 1] = o->y[k];
    }
    memcpy(next, &p, V3_SIZE);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = V3_SIZE},
    {.version = 3, .size = V3_SIZE},
    {.version = 4, .size = offsetof(params, preserve_colors)},
    {0},
};

const mt_description description = {
    .info.name = "tonecurve",
    .info.label = "tone curve",
    .info.purpose = "Bends the tones of the finished picture with a drawn curve. It follows the "
                    "tone mapper; before it, use RGB curve.",
    .info.version = 5,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.layout = layout,
    .info.roles.graph = &graph,
    .info.presets = presets,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
