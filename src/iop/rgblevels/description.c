/* RGB levels: its fields, defaults and panel. */
#include "metol/norm.h"

#include "params.h"

static const mt_choice modes[] = {
    {"linked", LINKED, .label = "RGB, linked channels"},
    {"independent", INDEPENDENT, .label = "RGB, independent channels"},
    {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, autoscale), .label = "mode", .choices = modes},
    {MT_FIELD(params, preserve_colors), .label = "preserve colours", .initial = {MT_NORM_LUMINANCE},
     .choices = mt_norm_choices},
    {MT_FIELD(params, levels), .label = "levels", .range = {0, 1}, .flags = MT_PARAM_UNCHECKED,
     MT_IN_PERCENT},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    for (int i = 0; i < 9; i++)
        ((params *)block)->levels[i] = (float)(i % 3) / 2;
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_HISTOGRAM, .field = "levels", .when = {"autoscale", MT_LIST("linked")}},
    {.field = "autoscale"},
    {.field = "levels",
     .names = MT_LIST("black", "grey", "white"),
     .when = {"autoscale", MT_LIST("linked")}},
    {.field = "levels",
     .names = MT_LIST("red black", "red grey", "red white", "green black", "green grey",
                      "green white", "blue black", "blue grey", "blue white"),
     .when = {"autoscale", MT_LIST("independent")}},
    {.field = "preserve_colors", .when = {"autoscale", MT_LIST("linked")}},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("range")},
    {0},
};

const mt_description description = {
    .info.name = "rgblevels",
    .info.label = "RGB levels",
    .info.purpose = "Sets the black, middle and white points, together or by channel. Whatever "
                    "lies below the black point is lost.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.pickers = pickers,
    .info.roles.graph = &graph,
    .init_params = init_params,
};
