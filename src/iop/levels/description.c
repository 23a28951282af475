/* Levels: its fields, defaults and panel. */
#include <string.h>

#include "metol/reading.h"

#include "params.h"

static const mt_choice modes[] = {{"manual", MANUAL}, {"automatic", AUTOMATIC}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "mode", .choices = modes},
    {MT_FIELD(params, black), .label = "pixels below black", .unit = "%", .range = {0, 100},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, gray), .label = "grey", .unit = "%", .initial = {50}, .range = {0, 100},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, white), .label = "pixels below white", .unit = "%", .initial = {100},
     .range = {0, 100}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, levels), .label = "black, grey and white", .initial = {0, 0.5, 1},
     .range = {-10, 10}, .slider = {0, 1}, .flags = MT_PARAM_UNCHECKED, MT_IN_PERCENT},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_HISTOGRAM, .field = "levels", .when = {"mode", MT_LIST("manual")}},
    {.field = "mode"},
    {.field = "levels",
     .names = MT_LIST("black", "grey", "white"),
     .when = {"mode", MT_LIST("manual")}},
    {.field = "black", .when = {"mode", MT_LIST("automatic")}},
    {.field = "gray", .when = {"mode", MT_LIST("automatic")}},
    {.field = "white", .when = {"mode", MT_LIST("automatic")}},
    {.kind = MT_CONTROL_PICKERS, .names = MT_LIST("range"), .when = {"mode", MT_LIST("manual")}},
    {0},
};

static const mt_graph_role graph = {.place = mt_place_by_lab};

/* By the first and the last of 256 bins that hold more than one pixel. */
static void pick_range(void *block, const mt_reading *reading)
{
    params *p = block;
    int counts[256] = {0}, first = 0, last = 255;
    for (gsize i = 0; i < reading->count; i++)
        counts[(int)mt_clamp(2.55f * reading->pixels[i].r, 0, 255)]++;
    while (first < 254 && counts[first] < 2)
        first++;
    while (last > first + 1 && counts[last] < 2)
        last--;
    p->mode = MANUAL;
    for (int i = 0; i < 3; i++)
        p->levels[i] = mt_mix((float)first, (float)last, (float)i / 2) / 256;
}

static void pick_level(void *block, const mt_reading *reading)
{
    mt_levels_put(((params *)block)->levels, reading->variant, reading->mean.r / 100);
}

static const mt_picker pickers[] = {
    {"range", "auto", "Spreads the picture's range from black to white", pick_range,
     .flags = MT_PICKER_OF_WHOLE},
    {"black", NULL, "Takes an area for black", pick_level, 0, .beside = "levels[0]"},
    {"grey", NULL, "Takes an area for grey", pick_level, 1, .beside = "levels[1]"},
    {"white", NULL, "Takes an area for white", pick_level, 2, .beside = "levels[2]"},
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
    .info.roles.graph = &graph,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
