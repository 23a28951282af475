/* DNG corrections: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, levels), .label = "uneven black and white levels", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, opcodes), .label = "shading and curves", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {0},
};

const mt_description description = {
    .info.name = "dngcorrect",
    .info.label = "DNG corrections",
    .info.purpose = "Applies the shading maps, curves and uneven levels that a DNG asks for and "
                    "darktable passes over. A new edit has it if the file needs it.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO,
    .follows = "rawprepare",
};
