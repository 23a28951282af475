/* RGB primaries: its fields, defaults and panel. */
#include "params.h"

#define HUE MT_RADIANS_IN_DEGREES, .range = {-3.141593, 3.141593}, .slider = {-0.35, 0.35}
#define PURITY .initial = {1}, .range = {0.01, 5}, .slider = {0.5, 1.5}, MT_IN_PERCENT

static const mt_param fields[] = {
    {MT_FIELD(params, achromatic_tint_hue), .label = "tint hue", .range = {-3.141593, 3.141593},
     MT_RADIANS_IN_DEGREES},
    {MT_FIELD(params, achromatic_tint_purity), .label = "tint purity", .range = {0, 0.99},
     .slider = {0, 0.2}, MT_IN_PERCENT},
    {MT_FIELD(params, red_hue), .label = "red hue", HUE},
    {MT_FIELD(params, red_purity), .label = "red purity", PURITY},
    {MT_FIELD(params, green_hue), .label = "green hue", HUE},
    {MT_FIELD(params, green_purity), .label = "green purity", PURITY},
    {MT_FIELD(params, blue_hue), .label = "blue hue", HUE},
    {MT_FIELD(params, blue_purity), .label = "blue purity", PURITY},
    {0},
};

static const mt_control layout[] = {
    {.field = "red_hue"},
    {.field = "red_purity"},
    {.field = "green_hue"},
    {.field = "green_purity"},
    {.field = "blue_hue"},
    {.field = "blue_purity"},
    {.field = "achromatic_tint_hue"},
    {.field = "achromatic_tint_purity"},
    {0},
};

const mt_description description = {
    .info.name = "primaries",
    .info.label = "RGB primaries",
    .info.purpose = "Shifts the hue and purity of red, green and blue, and leaves greys neutral "
                    "unless tinted. Use it to correct a camera or a light, or for a look.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
};
