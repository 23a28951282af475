/* Curve for the input profile: its fields, defaults and panel. */
#include "params.h"

static const mt_choice modes[] = {{"log", LOGARITHM, .label = "logarithm"}, {"gamma", GAMMA}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "mode", .choices = modes},
    {MT_FIELD(params, linear), .label = "linear", .initial = {0.1}, .range = {0, 10},
     .slider = {0, 1}},
    {MT_FIELD(params, gamma), .label = "gamma", .initial = {0.45}, .range = {0, 10},
     .slider = {0, 1}},
    {MT_FIELD(params, dynamic_range), .label = "dynamic range", .unit = "EV", .initial = {10},
     .range = {0.001, 100}, .slider = {0.5, 16}},
    {MT_FIELD(params, grey_point), .label = "middle grey luma", .unit = "%", .initial = {18},
     .range = {0.001, 1e4}, .slider = {0.1, 100}},
    {MT_FIELD(params, shadows_range), .label = "black relative exposure", .unit = "EV",
     .initial = {-5}, .range = {-100, 100}, .slider = {-16, 16}},
    {MT_FIELD(params, security_factor), .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static const mt_control layout[] = {
    {.field = "mode"},
    {.field = "grey_point", .when = {"mode", MT_LIST("log")}},
    {.field = "shadows_range", .when = {"mode", MT_LIST("log")}},
    {.field = "dynamic_range", .when = {"mode", MT_LIST("log")}},
    {.field = "linear", .when = {"mode", MT_LIST("gamma")}},
    {.field = "gamma", .when = {"mode", MT_LIST("gamma")}},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("levels"), .when = {"mode", MT_LIST("log")}},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float linear, gamma;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    *(params *)next = (params){
        GAMMA, o->linear, o->gamma, .dynamic_range = 10, .grey_point = 18, .shadows_range = -5};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "profile_gamma",
    .info.label = "unbreak input profile",
    .info.purpose = "Encodes the camera's values with a logarithm or a gamma. It is for input "
                    "profiles that expect that, and would otherwise give a dark picture.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_SINGLE,
    .info.layout = layout,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
