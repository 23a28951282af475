/* Raw chromatic aberrations: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, avoidshift), .label = "avoid colour shift", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, iterations), .label = "iterations", .initial = {2},
     .range = {1, MOST_ROUNDS}},
    {0},
};

/* ---- Old versions ---- */

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old G_GNUC_UNUSED, void *next)
{
    *(params *)next = (params){FALSE, 1};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(int), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "cacorrect",
    .info.label = "raw chromatic aberrations",
    .info.purpose = "Measures and removes a lens's coloured fringes on a Bayer sensor. Leave the "
                    "same correction off in lens correction.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_SINGLE | MT_TRAIT_FOR_RAWS,
    .legacy_params = legacy_params,
};
