/* Low-light vision: its fields, defaults and panel. */
#include "metol/reading.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, blueness), .label = "blue shift", .range = {-1000, 1000}, .slider = {0, 100},
     .unit = "%"},
    {MT_FIELD(params, transition_x), .label = "lightness of the nodes", .range = {0, 1},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, transition_y), .label = "daylight vision", .range = {0, 1},
     .flags = MT_PARAM_UNCHECKED},
    {0},
};

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    params *p = block;
    for (int k = 0; k < NODES; k++) {
        p->transition_x[k] = (float)k / (NODES - 1);
        p->transition_y[k] = 0.5f;
    }
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_BANDS,
     .field = "transition_y",
     .positions = "transition_x",
     .names = MT_LIST("daylight vision")},
    {.field = "blueness"},
    {0},
};

static const mt_preset presets[] = {
    {.name = "dusk",
     .values = MT_VALUES({"blueness", "20"}, {"transition_y", "0.2,0.45,0.75,0.95,1,1"})},
    {.name = "moonlight",
     .values = MT_VALUES({"blueness", "45"}, {"transition_y", "0,0,0.05,0.12,0.25,0.45"})},
    {0},
};

static const mt_graph_role graph = {.place = mt_place_by_lab};

const mt_description description = {
    .info.name = "lowlight",
    .info.label = "low-light vision",
    .info.purpose = "Imitates how the eye sees at night: colours fade, reds darken, and blues "
                    "brighten. The curve says how much daylight vision each lightness keeps.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_EFFECT,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.roles.graph = &graph,
    .init_params = init_params,
};
