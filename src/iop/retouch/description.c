/* Retouch: its fields, defaults and panel. */
#include <string.h>

#include "metol/legacy.h"

#include "params.h"

static const mt_choice tools[] = {{"none", 0},    {"clone", CLONE}, {"heal", HEAL},
                                  {"blur", BLUR}, {"fill", FILL},   {0}};
static const mt_choice blurs[] = {
    {"gaussian", GAUSSIAN, .label = "Gaussian"},
    {"bilateral", BILATERAL},
    {0},
};
static const mt_choice fills[] = {{"erase", ERASE}, {"color", COLOUR, .label = "colour"}, {0}};

/* darktable leaves anything in the forms that no shape uses. */
#define EACH_FORM(text, member, kind)                                                   \
    .name = (text), .offset = offsetof(form, member), .size = MOST_FORMS * sizeof(int), \
    .stride = sizeof(form), .flags = MT_PARAM_UNCHECKED, .type = MT_PARAM_##kind
#define EDITORS .flags = MT_PARAM_NO_EFFECT

static const mt_param fields[] = {
    {EACH_FORM("form_id", formid, INT), .label = "shape", .range = {G_MININT, G_MAXINT}},
    {EACH_FORM("form_scale", scale, INT), .label = "layer", .range = {0, MOST_SCALES + 1}},
    {EACH_FORM("form_algorithm", algorithm, INT), .label = "tool", .choices = tools},
    {EACH_FORM("form_blur_type", blur_type, INT), .label = "blur", .choices = blurs},
    {EACH_FORM("form_blur_radius", blur_radius, FLOAT), .label = "blur radius", .unit = "px",
     .range = {0, 200}},
    {EACH_FORM("form_fill_mode", fill_mode, INT), .label = "fill", .choices = fills},
    {EACH_FORM("form_fill_red", fill_color[0], FLOAT), .label = "fill red", .range = {0, 1}},
    {EACH_FORM("form_fill_green", fill_color[1], FLOAT), .label = "fill green", .range = {0, 1}},
    {EACH_FORM("form_fill_blue", fill_color[2], FLOAT), .label = "fill blue", .range = {0, 1}},
    {EACH_FORM("form_fill_brightness", fill_brightness, FLOAT), .label = "fill brightness",
     .range = {-1, 1}},
    {EACH_FORM("form_distort_mode", distort_mode, INT), .label = "version of the offset",
     .range = {0, 2}},
    {MT_FIELD(params, algorithm), .initial = {HEAL}, .choices = tools, EDITORS},
    {MT_FIELD(params, num_scales), .label = "wavelet scales", .range = {0, MOST_SCALES}},
    {MT_FIELD(params, curr_scale), .range = {0, MOST_SCALES + 1}, EDITORS},
    {MT_FIELD(params, merge_from_scale), .label = "merge layers from",
     .range = {0, MOST_SCALES + 1}},
    {MT_FIELD(params, preview_levels), .initial = {-3, 0, 3}, .range = {-3, 3}, EDITORS},
    {MT_FIELD(params, blur_type), .choices = blurs, EDITORS},
    {MT_FIELD(params, blur_radius), .initial = {10}, .range = {0.1, 200}, EDITORS},
    {MT_FIELD(params, fill_mode), .choices = fills, EDITORS},
    {MT_FIELD(params, fill_color), .range = {0, 1}, EDITORS},
    {MT_FIELD(params, fill_brightness), .range = {-1, 1}, EDITORS},
    {MT_FIELD(params, max_heal_iter), .initial = {2000}, .range = {0, G_MAXINT}, EDITORS},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_SPOTS},

    {.kind = MT_CONTROL_FOLD, .title = "wavelet layers"},
    {.field = "num_scales"},
    {.field = "merge_from_scale"},
    {0},
};

/* ---- Its role in the edit ---- */

static const mt_spot_tool spot_tools[] = {
    {.name = "heal", .use = MT_USE_CLONE},
    {.name = "clone", .use = MT_USE_CLONE},
    {.name = "blur", .use = MT_USE_RETOUCH},
    {.name = "fill", .use = MT_USE_RETOUCH},
    {0},
};

static void start_spot(void *block, int index)
{
    params *p = block;
    p->rt_forms[index] = (form){.blur_radius = p->blur_radius, .distort_mode = 2};
}

static gboolean shows_for_spot(const void *block, int index, const mt_param *field)
{
    const params *p = block;
    const form *f = &p->rt_forms[index];
    switch (field->offset) {
    case offsetof(form, scale):
        return p->num_scales > 0;
    case offsetof(form, blur_type):
    case offsetof(form, blur_radius):
        return f->algorithm == BLUR;
    case offsetof(form, fill_mode):
    case offsetof(form, fill_brightness):
        return f->algorithm == FILL;
    case offsetof(form, fill_color[0]):
    case offsetof(form, fill_color[1]):
    case offsetof(form, fill_color[2]):
        return f->algorithm == FILL && f->fill_mode == COLOUR;
    default:
        return FALSE;
    }
}

static const mt_spots_role spots = {
    .shape_field = "form_id",
    .tool_field = "form_algorithm",
    .tools = spot_tools,
    .start = start_spot,
    .shows = shows_for_spot,
};

/* ---- Old versions ---- */

/* Version 1 has no distort_mode in its forms, and it and version 2 end before max_heal_iter. */
#define FORM_V1 offsetof(form, distort_mode)
#define TAIL_V2 (offsetof(params, max_heal_iter) - offsetof(params, algorithm))

static void lift_v1(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    form *forms = next;
    for (int i = 0; i < MOST_FORMS; i++) {
        memcpy(&forms[i], (const char *)old + i * FORM_V1, FORM_V1);
        forms[i].distort_mode = 1;
    }
    memcpy(forms + MOST_FORMS, (const char *)old + MOST_FORMS * FORM_V1, TAIL_V2);
}

MT_DEFINE_APPENDING(lift_v2, params, offsetof(params, max_heal_iter), sizeof(params),
                    .max_heal_iter = 1000)

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = MOST_FORMS * FORM_V1 + TAIL_V2, .lift = lift_v1},
    {.version = 2, .size = offsetof(params, max_heal_iter), .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "retouch",
    .info.label = "retouch",
    .info.purpose = "Clones, heals, blurs or fills drawn spots, also on wavelet layers. Healing "
                    "takes the texture from the source and the light from around the spot.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_OF_ONE_PHOTO,
    .info.layout = layout,
    .info.roles.spots = &spots,
    .legacy_params = legacy_params,
};
