/* Negadoctor: its fields, defaults and panel. */
#include <string.h>

#include "params.h"

static const mt_choice stocks[] = {{"colour", COLOUR}, {"black_and_white", BLACK_AND_WHITE}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, film_stock), .label = "film stock", .initial = {COLOUR}, .choices = stocks},
    {MT_FIELD(params, Dmin), .label = "colour of the film base", .initial = {1, 0.45, 0.25, 1},
     .range = {1e-5, 1.5}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, wb_high), .label = "highlights white balance", .initial = {1, 1, 1, 1},
     .range = {0.25, 2}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, wb_low), .label = "shadows colour cast", .initial = {1, 1, 1, 1},
     .range = {0.25, 2}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, D_max), .label = "D max", .initial = {2.046}, .range = {0.1, 6},
     .unit = "dB"},
    {MT_FIELD(params, offset), .label = "scan exposure bias", .initial = {-0.05}, .range = {-1, 1},
     .unit = "dB"},
    {MT_FIELD(params, black), .label = "paper black", .initial = {0.0755}, .range = {-0.5, 0.5},
     MT_IN_PERCENT},
    {MT_FIELD(params, gamma), .label = "paper grade (gamma)", .initial = {4}, .range = {1, 8}},
    {MT_FIELD(params, soft_clip), .label = "paper gloss", .initial = {0.75}, .range = {0.0001, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, exposure), .label = "print exposure", .initial = {0.9245}, .range = {0.5, 2},
     MT_IN_PERCENT},
    {0},
};

static const mt_control layout[] = {
    {.field = "film_stock"},
    {.kind = MT_CONTROL_COLOUR, .field = "Dmin"},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("print")},
    {.kind = MT_CONTROL_HEADING, .title = "film"},
    {.field = "D_max"},
    {.field = "offset"},
    {.kind = MT_CONTROL_HEADING, .title = "paper"},
    {.field = "black"},
    {.field = "gamma"},
    {.field = "soft_clip"},
    {.field = "exposure"},
    {.kind = MT_CONTROL_FOLD, .title = "colour casts"},
    {.kind = MT_CONTROL_HEADING, .title = "shadows"},
    {.field = "wb_low", .names = MT_LIST("red", "green", "blue")},
    {.kind = MT_CONTROL_HEADING, .title = "highlights"},
    {.field = "wb_high", .names = MT_LIST("red", "green", "blue")},
    {.kind = MT_CONTROL_FOLD, .title = "film base"},
    {.field = "Dmin",
     .names = MT_LIST("red", "green", "blue"),
     .when = {"film_stock", MT_LIST("colour")}},
    {.field = "Dmin",
     .names = MT_LIST("D min"),
     .when = {"film_stock", MT_LIST("black_and_white")}},
    {0},
};

static const mt_preset presets[] = {
    {.name = "black and white film",
     .values = MT_VALUES({"film_stock", "black_and_white"}, {"Dmin", "1,1,1,1"}, {"D_max", "2.2"},
                         {"gamma", "5"}, {"exposure", "1"})},
    {0},
};

/* ---- Old versions ---- */

/* Version 1 had its colours aligned to 16 bytes. */
typedef struct {
    int film_stock, padding[3];
    float values[18], more_padding[2];
} params_v1;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v1 *o = old;
    ((params *)next)->film_stock = o->film_stock;
    memcpy((char *)next + offsetof(params, Dmin), o->values, sizeof o->values);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "negadoctor",
    .info.label = "negadoctor",
    .info.purpose = "Turns a scan of negative film into a positive, as printing does. Set the "
                    "colour of the film base first, and switch the tone mapper off.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES | MT_TRAIT_SINGLE,
    .info.layout = layout,
    .info.presets = presets,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
