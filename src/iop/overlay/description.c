/* Overlay: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    MT_PLACEMENT_FIELDS,
    /* darktable goes by the file's name if its library lacks this number, but not if it is 0. */
    {MT_FIELD(params, imgid), .initial = {G_MAXINT}, .range = {G_MININT, G_MAXINT},
     .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, filename), .label = "second photo", .flags = MT_PARAM_FILE},
    {MT_FIELD(params, reserved), .range = {G_MININT, G_MAXINT}, .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static const mt_control layout[] = {{.field = "filename"}, MT_PLACEMENT_CONTROLS, {0}};

static const mt_preset presets[] = {
    {.name = "double exposure", .values = MT_VALUES({"opacity", "50"})},
    {0},
};

const mt_description description = {
    .info.name = "overlay",
    .info.label = "composite",
    .info.purpose = "Lays a second photo over this one, with its own edit up to this point. A mask "
                    "chooses the parts to take from it.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.layout = layout,
    .info.presets = presets,
};
