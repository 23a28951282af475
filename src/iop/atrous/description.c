/* Contrast equaliser: its fields, defaults and panel. */
#include "metol/legacy.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, octaves), .initial = {3}, .range = {0, 32},
     .flags = MT_PARAM_NO_EFFECT | MT_PARAM_UNCHECKED},
    {MT_FIELD(params, x), .label = "places of the nodes", .range = {0, 1},
     .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, y), .label = "curves", .range = {0, 1}},
    {MT_FIELD(params, mix), .label = "mix", .initial = {1}, .range = {-2, 2}},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    set_neutral_curves(block);
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_BANDS,
     .field = "y",
     .positions = "x",
     .names = MT_LIST("luma", "chroma", "edges", "noise L", "noise C")},
    {.field = "mix"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "clarity",
     .values =
         MT_VALUES({"y[0]", "0.56"}, {"y[1]", "0.6"}, {"y[2]", "0.62"}, {"y[3]", "0.6"},
                   {"y[4]", "0.55"}, {"y[5]", "0.5"}, {"y[12]", "0.55"}, {"y[13]", "0.55"},
                   {"y[14]", "0.55"}, {"y[15]", "0.55"}, {"y[16]", "0.55"}, {"y[17]", "0.55"})},
    {.name = "fine detail",
     .values = MT_VALUES({"y[3]", "0.54"}, {"y[4]", "0.62"}, {"y[5]", "0.68"})},
    {.name = "soft glow",
     .values = MT_VALUES({"y[0]", "0.42"}, {"y[1]", "0.34"}, {"y[2]", "0.36"}, {"y[3]", "0.44"})},
    {.name = "denoise colour",
     .values = MT_VALUES({"y[24]", "0"}, {"y[25]", "0.1"}, {"y[26]", "0.25"}, {"y[27]", "0.4"},
                         {"y[28]", "0.5"}, {"y[29]", "0.55"})},
    {.name = "denoise and sharpen",
     .values = MT_VALUES({"y[3]", "0.53"}, {"y[4]", "0.58"}, {"y[5]", "0.62"}, {"y[21]", "0.05"},
                         {"y[22]", "0.12"}, {"y[23]", "0.2"}, {"y[26]", "0.1"}, {"y[27]", "0.2"},
                         {"y[28]", "0.3"}, {"y[29]", "0.35"})},
    {0},
};

/* ---- Old versions ---- */

MT_DEFINE_APPENDING(lift_v1, params, offsetof(params, mix), sizeof(params), .mix = 1)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, mix), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "atrous",
    .info.label = "contrast equaliser",
    .info.purpose = "Raises or lowers contrast, and removes noise, by the size of the detail. "
                    "Lightness and colour each have a curve from coarse to fine, and a third "
                    "keeps halos from edges.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
