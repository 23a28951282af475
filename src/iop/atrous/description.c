/* Contrast equaliser: its fields, defaults and panel. */
#include "metol/legacy.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, octaves), .initial = {3}, .range = {0, 32},
     .flags = MT_PARAM_NO_EFFECT | MT_PARAM_UNCHECKED},
    {MT_FIELD(params, x), .label = "places of the nodes", .range = {0, 1},
     .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, y), .label = "luma, chroma, edges, luma threshold, chroma threshold",
     .range = {0, 1}},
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
    .init_params = init_params,
    .legacy_params = legacy_params,
};
