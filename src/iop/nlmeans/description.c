/* Astrophoto denoise: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, radius), .label = "patch size", .unit = "px", .initial = {2},
     .range = {0, 10}, .slider = {0, 4}, .flags = MT_PARAM_BOUNDED | MT_PARAM_COSTLY},
    {MT_FIELD(params, strength), .label = "strength", .unit = "%", .initial = {50},
     .range = {0, 100000}, .slider = {0, 100}},
    {MT_FIELD(params, luma), .label = "luma", .initial = {0.5}, .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, chroma), .label = "chroma", .initial = {1}, .range = {0, 1}, MT_IN_PERCENT},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float luma, chroma;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    *(params *)next = (params){3, 100, o->luma, o->chroma};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "nlmeans",
    .info.label = "astrophoto denoise",
    .info.purpose = "Removes noise from lightness and colour by comparing patches. It needs no "
                    "noise profile, and suits flat areas such as a night sky.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .legacy_params = legacy_params,
};
