/* Output colour profile: its fields, defaults and panel. */
#include <string.h>

#include "metol/profile.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, type), .label = "output profile", .initial = {MT_PROFILE_SRGB},
     .choices = mt_profile_choices},
    {MT_FIELD(params, filename), .label = "ICC file", .flags = MT_PARAM_FILE},
    {MT_FIELD(params, intent), .label = "intent", .choices = mt_intent_choices},
    {0},
};

static const mt_control layout[] = {
    {.field = "type"},
    {.field = "filename", .when = {"type", MT_LIST("file")}},
    {.field = "intent"},
    {0},
};

/* ---- Its role in the edit ---- */

static const mt_output_role output = {
    .type_field = "type",
    .file_field = "filename",
    .intent_field = "intent",
};

/* ---- Old versions ---- */

/* Also version 2. */
typedef struct {
    char profile[MT_OLD_NAME_SIZE], display_profile[MT_OLD_NAME_SIZE];
    int intent, display_intent;
    char proofing, proof_profile[MT_OLD_NAME_SIZE];
    int proof_intent;
} params_v3;

typedef struct {
    int type;
    char filename[MT_OLD_NAME_SIZE];
    int intent;
} params_v4;

static void lift_v3(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v3 *o = old;
    params_v4 *p = next;
    *p = (params_v4){mt_profile_of_old_name(o->profile), .intent = o->intent};
    if (p->type == MT_PROFILE_FILE)
        memcpy(p->filename, o->profile, sizeof o->profile);
}

static void lift_v4(const mt_photo *photo G_GNUC_UNUSED, const void *old, void *next)
{
    const params_v4 *o = old;
    params *p = next;
    *p = (params){o->type, .intent = o->intent};
    memcpy(p->filename, o->filename, sizeof o->filename);
}

/* darktable has never read version 1 into a later one. */
static const mt_legacy_step legacy_params[] = {
    {.version = 2, .size = sizeof(params_v3)},
    {.version = 3, .size = sizeof(params_v3), .lift = lift_v3},
    {.version = 4, .size = sizeof(params_v4), .lift = lift_v4},
    {0},
};

const mt_description description = {
    .info.name = "colorout",
    .info.label = "output colour profile",
    .info.purpose = "Converts to the colour space of the exported file. sRGB suits the web, and a "
                    "wider space keeps vivid colours for print or further work.",
    .info.version = 5,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE,
    .info.layout = layout,
    .info.roles.output = &output,
    .legacy_params = legacy_params,
};
