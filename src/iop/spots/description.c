/* Spot removal: its fields, defaults and panel. */
#include "params.h"

static const mt_choice kinds[] = {{"none", 0}, {"square", SQUARE}, {"clone", DRAWN}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, clone_id), .stride = sizeof(int), .label = "shape",
     .range = {G_MININT, G_MAXINT}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, clone_algo), .stride = sizeof(int), .label = "kind", .initial = {DRAWN},
     .choices = kinds, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static const mt_control layout[] = {{.kind = MT_CONTROL_SPOTS}, {0}};

/* ---- Old versions ---- */

enum {
    MOST_SPOTS_V1 = 32
};

typedef struct {
    int count;
    struct {
        float centre[2], source[2], radius;
    } spots[MOST_SPOTS_V1];
} params_v1;

static GPtrArray *list_first_shapes(const void *old, gsize size)
{
    const params_v1 *o = old;
    if (size != sizeof *o)
        return NULL;
    GPtrArray *shapes = g_ptr_array_new_with_free_func((GDestroyNotify)mt_shape_free);
    for (int i = 0; i < MIN(o->count, MOST_SPOTS_V1); i++) {
        const float *centre = o->spots[i].centre, *source = o->spots[i].source;
        const mt_circle circle = {.center = {centre[0], centre[1]}, .radius = o->spots[i].radius};
        const mt_shape shape = {.kind = MT_SHAPE_CIRCLE,
                                .use = MT_USE_CLONE,
                                .name = g_strdup_printf("circle #%d", i + 1),
                                .source = {source[0], source[1]},
                                .count = 1,
                                .points = g_memdup2(&circle, sizeof circle)};
        g_ptr_array_add(shapes, g_memdup2(&shape, sizeof shape));
    }
    return shapes;
}

/* Nothing but the shapes comes of it, and the host has taken those from a sidecar by now. */
static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old G_GNUC_UNUSED, void *next)
{
    *(params *)next = (params){.clone_algo = {DRAWN}};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {0},
};

/* ---- Its role in the edit ---- */

static const mt_spot_tool tools[] = {{.name = "clone", .use = MT_USE_CLONE}, {0}};

static void start_spot(void *block, int index)
{
    ((params *)block)->clone_algo[index] = DRAWN;
}

static gboolean shows_for_spot(const void *block G_GNUC_UNUSED, int index G_GNUC_UNUSED,
                               const mt_param *field G_GNUC_UNUSED)
{
    return FALSE;
}

static const mt_spots_role spots = {
    .shape_field = "clone_id",
    .tool_field = "clone_algo",
    .tools = tools,
    .start = start_spot,
    .shows = shows_for_spot,
    .list_first_shapes = list_first_shapes,
};

const mt_description description = {
    .info.name = "spots",
    .info.label = "spot removal",
    .info.purpose = "Covers drawn spots with copies of other parts of the picture. Retouch does "
                    "the same, and can also heal.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .info.roles.spots = &spots,
    .legacy_params = legacy_params,
};
