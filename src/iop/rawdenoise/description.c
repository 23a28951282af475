/* Raw denoise: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, threshold), .label = "noise threshold", .initial = {0.01}, .range = {0, 1},
     .slider = {0, 0.1}},
    {MT_FIELD(params, x), .label = "places of the curves' nodes", .range = {0, 1},
     .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, y), .label = "curves", .range = {0, 1},
     .flags = MT_PARAM_BOUNDED | MT_PARAM_UNCHECKED},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    params *p = block;
    for (int i = 0; i < CURVES * BANDS; i++) {
        p->x[i] = (float)(i % BANDS) / (BANDS - 1);
        p->y[i] = 0.5f;
    }
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "threshold"},
    {.kind = MT_CONTROL_BANDS,
     .field = "y",
     .positions = "x",
     .names = MT_LIST("all", "R", "G", "B")},
    {0},
};

/* ---- Old versions ---- */

static void lift_v1(const mt_photo *photo, const void *old, void *next)
{
    ((params *)next)->threshold = *(const float *)old;
    init_params(photo, FALSE, next);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(float), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "rawdenoise",
    .info.label = "raw denoise",
    .info.purpose = "Smooths the sensor's noise before demosaicing spreads it. It needs no noise "
                    "profile, and costs more detail than a profiled denoiser.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_FOR_RAWS,
    .info.layout = layout,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
