/* Zone system: its fields, defaults and panel. */
#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, size), .label = "zone borders", .initial = {10}, .range = {2, MOST_BORDERS},
     .slider = {4, MOST_BORDERS}},
    {MT_FIELD(params, zone), .label = "lightness of each border", .range = {UNSET, 2},
     .slider = {0, 1}, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    for (int i = 0; i <= MOST_BORDERS; i++)
        ((params *)block)->zone[i] = UNSET;
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "size"},
    {.kind = MT_CONTROL_HEADING, .title = "lightness (-1 follows the neighbours)"},
    {.field = "zone",
     .names = MT_LIST("", "border 1", "border 2", "border 3", "border 4", "border 5", "border 6",
                      "border 7", "border 8")},
    {.kind = MT_CONTROL_FOLD, .title = "further borders"},
    {.field = "zone",
     .names = MT_LIST("", "", "", "", "", "", "", "", "", "border 9", "border 10", "border 11",
                      "border 12", "border 13", "border 14", "border 15", "border 16", "border 17",
                      "border 18", "border 19", "border 20", "border 21", "border 22")},
    {0},
};

const mt_description description = {
    .info.name = "zonesystem",
    .info.label = "zone system",
    .info.purpose = "Divides lightness into even zones, and moves the borders between them. The "
                    "tone equaliser has replaced it.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .init_params = init_params,
};
