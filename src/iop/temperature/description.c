/* White balance: its fields, defaults and panel. */
#include "metol/photo.h"
#include "metol/tools.h"

#include "params.h"

static const mt_choice sources[] = {
    {"unknown", UNKNOWN, .is_offered = mt_is_never_offered},
    {"as_shot", 0},
    {"spot", 1, .label = "from an area"},
    {"user", USER, .label = "user modified"},
    {"d65", 3, .label = "camera reference"},
    {"d65_late", D65_LATE, .label = "as shot to reference"},
    {0},
};

/* Infrared and underwater balances exceed darktable's own range, and presets above 4 are the
 * camera's. */
static const mt_param fields[] = {
    {MT_FIELD(params, red), .label = "red", .initial = {1}, .range = {0, 8}, .slider = {0.5, 4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, green), .label = "green", .initial = {1}, .range = {0, 8}, .slider = {0.5, 4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, blue), .label = "blue", .initial = {1}, .range = {0, 8}, .slider = {0.5, 4},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, various), .label = "fourth colour", .range = {0, 8},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, preset), .label = "setting", .choices = sources, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    *(params *)block = (params){photo->as_shot[0], photo->as_shot[1], photo->as_shot[2],
                                photo->fourth.as_shot, photo->has_matrix ? D65_LATE : 0};
    return !photo->is_picture;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_LIGHT},

    {.kind = MT_CONTROL_FOLD, .title = "channel coefficients"},
    {.field = "red"},
    {.field = "green"},
    {.field = "blue"},
    {.field = "preset"},
    {.field = "various", .title = "fourth colour, if any"},
    {0},
};

/* ---- Its role in the edit ---- */

static gboolean get_gains(const void *block, double values[3])
{
    const params *p = block;
    values[0] = p->red;
    values[1] = p->green;
    values[2] = p->blue;
    return p->preset == D65_LATE;
}

static void set_gains(void *block, const double values[3])
{
    params *p = block;
    p->red = (float)values[0];
    p->green = (float)values[1];
    p->blue = (float)values[2];
    p->preset = USER;
}

static const mt_gains_role gains = {.get = get_gains, .set = set_gains};

/* ---- Old versions ---- */

typedef struct {
    float kelvin, gains[3];
} params_v2;

typedef struct {
    float red, green, blue, various;
} params_v3;

static void lift_v2(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v2 *o = old;
    *(params_v3 *)next = (params_v3){o->gains[0], o->gains[1], o->gains[2]};
}

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    *(params *)next = (params){o->red, o->green, o->blue, .preset = UNKNOWN};
}

/* darktable has never read version 1 into a later one. */
static const mt_legacy_step legacy_params[] = {
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {0},
};

const mt_description description = {
    .info.name = "temperature",
    .info.label = "white balance",
    .info.purpose = "Makes grey neutral. It sets the light in colour calibration where that is on, "
                    "and otherwise multiplies the colours itself.",
    .info.version = 4,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_COLOUR,
    .info.traits =
        MT_TRAIT_OPEN_RANGES | MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO,
    .info.layout = layout,
    .info.roles.gains = &gains,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
