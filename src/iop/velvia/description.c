/* Velvia: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, strength), .label = "strength", .unit = "%", .initial = {25},
     .range = {-1e4, 1e4}, .slider = {0, 100}},
    {MT_FIELD(params, bias), .label = "mid-tones bias", .initial = {1}, .range = {-100, 1.99},
     .slider = {0, 1}},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float saturation, vibrance, luminance, clarity;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    *(params *)next = (params){o->saturation * o->vibrance / 100, o->luminance};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "velvia",
    .info.label = "velvia",
    .info.purpose = "Saturates dull colours more than vivid ones, like a slide film. It clips "
                    "whatever is brighter than white.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .legacy_params = legacy_params,
};
