/* A mask from a file: its fields, defaults and panel. */
#include "params.h"

static const mt_choice modes[] = {
    {"all", 7, .label = "brightest of all"},
    {"red", 1},
    {"green", 2},
    {"blue", 4},
    {"redgreen", 3, .label = "red or green"},
    {"redblue", 5, .label = "red or blue"},
    {"greenblue", 6, .label = "green or blue"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "channel", .initial = {7}, .choices = modes},
    {MT_FIELD(params, path), .label = "folder"},
    {MT_FIELD(params, file), .label = "PFM or PNG file", .flags = MT_PARAM_FILE},
    {0},
};

static const mt_control layout[] = {{.field = "file"}, {.field = "mode"}, {.field = "path"}, {0}};

const mt_description description = {
    .info.name = "rasterfile",
    .info.label = "mask from a file",
    .info.purpose =
        "Reads a mask that another program has made, and stretches it over the photo as "
        "the sensor saw it. Later modules can reuse it as their raster mask.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_UNBLENDED,
    .info.layout = layout,
};
