/* Levels: its fields, defaults and panel. */
#include <string.h>

#include "params.h"

static const mt_choice modes[] = {{"manual", MANUAL}, {"automatic", AUTOMATIC}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "mode", .choices = modes},
    {MT_FIELD(params, black), .label = "pixels below black", .unit = "%", .range = {0, 100},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, gray), .label = "grey, from black to white", .unit = "%", .initial = {50},
     .range = {0, 100}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, white), .label = "pixels below white", .unit = "%", .initial = {100},
     .range = {0, 100}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, levels), .label = "black, grey and white", .initial = {0, 0.5, 1},
     .range = {-10, 10}, .slider = {0, 1}, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static const mt_control layout[] = {
    {.field = "mode"},
    {.field = "levels",
     .names = MT_LIST("black", "grey", "white"),
     .when = {"mode", MT_LIST("manual")}},
    {.field = "black", .when = {"mode", MT_LIST("automatic")}},
    {.field = "gray", .when = {"mode", MT_LIST("automatic")}},
    {.field = "white", .when = {"mode", MT_LIST("automatic")}},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float levels[3];
    int preset;
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    params *p = next;
    *p = (params){.mode = MANUAL, .gray = 50, .white = 100};
    memcpy(p->levels, ((const params_v1 *)old)->levels, sizeof p->levels);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "levels",
    .info.label = "levels",
    .info.purpose = "Sets the black, middle and white points of lightness, by hand or from the "
                    "picture's histogram. RGB levels has replaced it.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .legacy_params = legacy_params,
};
