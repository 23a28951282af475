/* Shadows and highlights: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"

#include "params.h"

static const mt_choice orders[] = {
    {"blur", 0}, {"first_derivative", 1}, {"second_derivative", 2}, {0}};
static const mt_choice blurs[] = {
    {"gaussian", GAUSSIAN, .label = "Gaussian"},
    {"bilateral", BILATERAL, .label = "bilateral filter"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, order), .label = "order of the Gaussian", .choices = orders},
    {MT_FIELD(params, radius), .label = "radius", .unit = "px", .initial = {100}, .range = {0, 500},
     .slider = {1, 200}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, shadows), .label = "shadows", .unit = "%", .initial = {50},
     .range = {-100, 100}},
    {MT_FIELD(params, whitepoint), .label = "white point adjustment", .unit = "%",
     .range = {-10, 10}},
    {MT_FIELD(params, highlights), .label = "highlights", .unit = "%", .initial = {-50},
     .range = {-100, 100}},
    {MT_FIELD(params, reserved2), .flags = MT_PARAM_NO_EFFECT | MT_PARAM_UNCHECKED},
    {MT_FIELD(params, compress), .label = "compress", .unit = "%", .initial = {50},
     .range = {0, 100}},
    {MT_FIELD(params, shadows_ccorrect), .label = "shadows colour", .unit = "%", .initial = {100},
     .range = {0, 100}},
    {MT_FIELD(params, highlights_ccorrect), .label = "highlights colour", .unit = "%",
     .initial = {50}, .range = {0, 100}},
    {MT_FIELD(params, flags), .label = "what is not clamped, as bits", .initial = {127},
     .range = {0, 255}},
    {MT_FIELD(params, low_approximation), .label = "least divisor", .initial = {1e-6},
     .range = {1e-7, 1}, .slider = {1e-6, 0.01}},
    {MT_FIELD(params, shadhi_algo), .label = "soften with", .initial = {BILATERAL},
     .choices = blurs, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static const mt_control layout[] = {
    {.field = "shadows"},
    {.field = "highlights"},
    {.field = "whitepoint"},
    {.field = "radius"},
    {.field = "compress"},
    {.field = "shadhi_algo"},
    {.field = "shadows_ccorrect"},
    {.field = "highlights_ccorrect"},

    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("order", "flags", "low_approximation")},
    {0},
};

/* ---- Old versions ---- */

/* Each version added to the end of the last, so all are a part of `params`. */
#define UP_TO(field) offsetof(params, field)

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params p = {.shadows_ccorrect = 100};
    memcpy(&p, old, UP_TO(shadows_ccorrect));
    p.shadows *= 0.5f;
    p.highlights *= -0.5f;
    memcpy(next, &p, UP_TO(flags));
}

MT_DEFINE_APPENDING(lift_v3, params, UP_TO(low_approximation), UP_TO(shadhi_algo),
                    .low_approximation = 0.01f)

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = memcpy(next, old, UP_TO(shadhi_algo));
    p->shadhi_algo = p->radius < 0 ? BILATERAL : GAUSSIAN;
    p->radius = fabsf(p->radius);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = UP_TO(shadows_ccorrect), .lift = lift_v1},
    {.version = 2, .size = UP_TO(flags)},
    {.version = 3, .size = UP_TO(low_approximation), .lift = lift_v3},
    {.version = 4, .size = UP_TO(shadhi_algo), .lift = lift_v4},
    {0},
};

const mt_description description = {
    .info.name = "shadhi",
    .info.label = "shadows and highlights",
    .info.purpose = "Lifts dark areas and lowers bright ones, and keeps their detail. The "
                    "bilateral filter makes fewer halos than the Gaussian. For a new edit, the "
                    "tone equaliser does more.",
    .info.version = 5,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
