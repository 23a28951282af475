/* Local contrast: its fields, defaults and panel. */
#include "metol/tools.h"

#include "params.h"

static const mt_choice modes[] = {
    {"bilateral", BILATERAL, .label = "bilateral grid"},
    {"local_laplacian", LAPLACIAN, .label = "local Laplacian"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, mode), .label = "mode", .initial = {LAPLACIAN}, .choices = modes},
    {MT_FIELD(params, sigma_r), .label = "highlights, or range", .initial = {0.5},
     .range = {0, 100}, .slider = {0, 2}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, sigma_s), .label = "shadows, or coarseness", .initial = {0.5},
     .range = {0, 100}, .slider = {0, 2}, .flags = MT_PARAM_BOUNDED},
    {MT_FIELD(params, detail), .label = "detail", .initial = {0.25}, .range = {-1, 4},
     MT_IN_PERCENT},
    {MT_FIELD(params, midtone), .label = "midtone range", .initial = {0.5}, .range = {0.001, 1}},
    {0},
};

static const mt_control layout[] = {
    {.field = "mode"},
    {.field = "detail"},
    {.field = "sigma_r", .title = "highlights", .when = {"mode", MT_LIST("local_laplacian")}},
    {.field = "sigma_s", .title = "shadows", .when = {"mode", MT_LIST("local_laplacian")}},
    {.field = "midtone", .when = {"mode", MT_LIST("local_laplacian")}},
    {.field = "sigma_s",
     .title = "coarseness",
     .slider = {3, 100},
     .when = {"mode", MT_LIST("bilateral")}},
    {.field = "sigma_r",
     .title = "contrast",
     .slider = {1, 100},
     .when = {"mode", MT_LIST("bilateral")}},
    {0},
};

static const mt_preset presets[] = {
    {.name = "clarity", .values = MT_VALUES({"detail", "0.5"})},
    {.name = "bilateral grid",
     .values = MT_VALUES({"mode", "bilateral"}, {"sigma_r", "20"}, {"sigma_s", "50"})},
    {.name = "soft", .values = MT_VALUES({"detail", "-0.35"})},
    {.name = "HDR local tone mapping",
     .values = MT_VALUES({"detail", "1"}, {"sigma_r", "0"}, {"sigma_s", "0"}, {"midtone", "0.25"})},
    {0},
};

/* The two methods read the same fields in different units. */
static void follow_up(void *block, const void *before)
{
    params *p = block;
    if (p->mode == ((const params *)before)->mode)
        return;
    p->sigma_r = p->mode == BILATERAL ? 20 : 0.5f;
    p->sigma_s = p->mode == BILATERAL ? 50 : 0.5f;
}

static const mt_quick_slider quick_sliders[] = {
    {"clarity", "%", MT_GROUP_CORRECT, 10, {-100, 100}, "detail", 100},
    {0},
};

/* ---- Old versions ---- */

typedef struct {
    float sigma_r, sigma_s, detail;
} params_v1;

typedef struct {
    int mode;
    params_v1 rest;
} params_v2;

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    *(params_v2 *)next = (params_v2){BILATERAL, *(const params_v1 *)old};
}

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    *(params *)next = (params){o->mode, o->rest.sigma_r, o->rest.sigma_s, o->rest.detail, 0.2f};
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params_v1), .lift = lift_v1},
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "bilat",
    .info.label = "local contrast",
    .info.purpose = "Strengthens detail while it holds back the range of the whole. The local "
                    "Laplacian filter makes no halos; the bilateral grid is faster, and works at "
                    "one size.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_TONE,
    .info.traits = MT_TRAIT_OPEN_RANGES,
    .info.layout = layout,
    .info.presets = presets,
    .info.follow_up = follow_up,
    .info.quick_sliders = quick_sliders,
    .legacy_params = legacy_params,
};
