/* Colour zones: its fields, defaults and panel. */
#include <string.h>

#include "metol/spline.h"

#include "params.h"

static const mt_choice channels[] = {
    {"hue", HUE}, {"lightness", LIGHTNESS}, {"chroma", CHROMA}, {0}};
static const mt_choice modes[] = {{"smooth", SMOOTH}, {"strong", STRONG}, {0}};
static const mt_choice families[] = {{"v1", MT_SPLINE_FIRST}, {"v2", MT_SPLINE_SECOND}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, channel), .label = "select by", .initial = {HUE}, .choices = channels},
    {MT_FIELD(params, curve), .label = "curves", MT_CURVES_FIELD},
    {MT_FIELD(params, curve_num_nodes), .label = "nodes", .initial = {2, 2, 2},
     .range = {1, MT_CURVE_NODES}},
    {MT_FIELD(params, curve_type), .label = "interpolation", .choices = mt_spline_choices,
     .initial = {MT_SPLINE_CATMULL, MT_SPLINE_CATMULL, MT_SPLINE_CATMULL}},
    {MT_FIELD(params, strength), .label = "mix", .unit = "%", .range = {-200, 200}},
    {MT_FIELD(params, mode), .label = "process mode", .choices = modes},
    {MT_FIELD(params, splines_version), .label = "splines", .initial = {MT_SPLINE_SECOND},
     .choices = families},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    for (int c = 0; c < 3; c++)
        memcpy(&((params *)block)->curve[c * MT_CURVE_SIZE], (float[]){0.25f, 0.5f, 0.75f, 0.5f},
               4 * sizeof(float));
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_CURVES,
     .field = "curve",
     .names = MT_LIST("lightness", "chroma", "hue"),
     .axis = MT_GRAPH_LCH_HUES,
     .when = {"channel", MT_LIST("hue")}},
    {.kind = MT_CONTROL_CURVES,
     .field = "curve",
     .names = MT_LIST("lightness", "chroma", "hue"),
     .when = {"channel", MT_LIST("lightness", "chroma")}},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("nodes")},
    {.field = "channel"},
    {.field = "strength"},
    {.field = "mode"},
    {.kind = MT_CONTROL_FOLD, .title = "interpolation"},
    {.field = "curve_type", .names = MT_LIST("lightness", "chroma", "hue")},
    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("splines_version")},
    {0},
};

static const mt_preset presets[] = {
    {.name = "black and white",
     .values = MT_VALUES({"curve[40]", "0.25"}, {"curve[41]", "0"}, {"curve[42]", "0.75"},
                         {"curve[43]", "0"}, {"curve_num_nodes[1]", "2"})},
    {.name = "polarising filter",
     .values = MT_VALUES({"curve[0]", "0.1"}, {"curve[1]", "0.5"}, {"curve[2]", "0.5"},
                         {"curve[3]", "0.5"}, {"curve[4]", "0.73"}, {"curve[5]", "0.4"},
                         {"curve[6]", "0.9"}, {"curve[7]", "0.5"}, {"curve_num_nodes[0]", "4"})},
    {.name = "only the reds",
     .values = MT_VALUES({"curve[40]", "0.02"}, {"curve[41]", "0.5"}, {"curve[42]", "0.11"},
                         {"curve[43]", "0.5"}, {"curve[44]", "0.17"}, {"curve[45]", "0"},
                         {"curve[46]", "0.55"}, {"curve[47]", "0"}, {"curve[48]", "0.93"},
                         {"curve[49]", "0"}, {"curve_num_nodes[1]", "5"})},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    int channel;
    float x[3][6], y[3][6];
} params_v1;

typedef struct {
    int channel;
    float x[3][8], y[3][8];
} params_v2;

typedef struct {
    params_v2 bands;
    float strength;
} params_v3;

/* The end nodes are doubled. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    static const float nudges[8] = {[1] = 0.001f, [6] = -0.001f};
    const params_v1 *o = old;
    params_v2 *p = next;
    p->channel = o->channel;
    for (int c = 0; c < 3; c++)
        for (int k = 0; k < 8; k++) {
            p->x[c][k] = o->x[c][CLAMP(k - 1, 0, 5)] + nudges[k];
            p->y[c][k] = o->y[c][CLAMP(k - 1, 0, 5)];
        }
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    params p = {o->bands.channel, .strength = o->strength};
    for (int c = 0; c < 3; c++) {
        p.curve_num_nodes[c] = 8;
        p.curve_type[c] = MT_SPLINE_CATMULL;
        for (int k = 0; k < 8; k++) {
            p.curve[c * MT_CURVE_SIZE + 2 * k] = o->bands.x[c][k];
            p.curve[c * MT_CURVE_SIZE + 2 * k + 1] = o->bands.y[c][k];
        }
    }
    memcpy(next, &p, offsetof(params, splines_version));
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = sizeof(params_v2)},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {.version = 4, .size = offsetof(params, splines_version)},
    {0},
};

const mt_description description = {
    .info.name = "colorzones",
    .info.label = "colour zones",
    .info.purpose = "Changes the lightness, chroma and hue of colours that are picked by one of "
                    "the three. Steep curves bring out noise, which the colour equaliser avoids.",
    .info.version = 5,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.pickers = pickers,
    .info.roles.graph = &graph,
    .info.presets = presets,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
