/* Input colour profile: its fields, defaults and panel. */
#include "metol/photo.h"
#include "metol/profile.h"

#include "params.h"

/* Each number is also that of the gamut's profile. */
static const mt_choice gamuts[] = {
    {"off", 0},
    {"srgb", MT_PROFILE_SRGB, .label = "sRGB"},
    {"adobe_rgb", MT_PROFILE_ADOBERGB, .label = "Adobe RGB"},
    {"linear_rec709_rgb", MT_PROFILE_LIN_REC709, .label = "linear Rec709"},
    {"linear_rec2020_rgb", MT_PROFILE_LIN_REC2020, .label = "linear Rec2020"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, type), .label = "input profile", .initial = {MT_PROFILE_ENHANCED_MATRIX},
     .choices = mt_profile_choices},
    {MT_FIELD(params, filename), .label = "input ICC file", .flags = MT_PARAM_FILE},
    {MT_FIELD(params, intent), .label = "intent", .choices = mt_intent_choices},
    {MT_FIELD(params, normalize), .label = "gamut clipping", .choices = gamuts},
    {MT_FIELD(params, blue_mapping), .label = "map deep blues", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, type_work), .label = "working profile", .initial = {MT_PROFILE_LIN_REC2020},
     .choices = mt_profile_choices},
    {MT_FIELD(params, filename_work), .label = "working ICC file", .flags = MT_PARAM_FILE},
    {0},
};

/* darktable takes "embedded" for linear where a file has no profile, so an assumed one is named. */
static mt_profile_type type_for_picture(const mt_photo *photo)
{
    static const mt_profile_type assumed[] = {
        MT_PROFILE_SRGB,   MT_PROFILE_ADOBERGB,   MT_PROFILE_LIN_REC709, MT_PROFILE_LIN_REC2020,
        MT_PROFILE_REC709, MT_PROFILE_DISPLAY_P3, MT_PROFILE_PQ_REC2020, MT_PROFILE_HLG_REC2020,
        MT_PROFILE_PQ_P3,  MT_PROFILE_HLG_P3};
    if (photo->has_own_matrix)
        return MT_PROFILE_EMBEDDED_MATRIX;
    for (gsize i = 0; i < G_N_ELEMENTS(assumed) && photo->icc && !photo->stored_icc; i++) {
        g_autoptr(mt_profile) profile = mt_profile_new(assumed[i], NULL, NULL, NULL);
        if (g_bytes_equal(profile->icc, photo->icc))
            return assumed[i];
    }
    return MT_PROFILE_EMBEDDED_ICC;
}

/* Demosaicing has already converted a sensor's four colours. */
static mt_profile_type type_for_raw(const mt_photo *photo)
{
    if (photo->fourth.exists)
        return MT_PROFILE_LIN_REC2020;
    if (!photo->has_matrix)
        return MT_PROFILE_LIN_REC709;
    return photo->has_own_matrix ? MT_PROFILE_EMBEDDED_MATRIX : MT_PROFILE_STANDARD_MATRIX;
}

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    ((params *)block)->type = photo->is_picture ? type_for_picture(photo) : type_for_raw(photo);
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "type"},
    {.field = "filename", .when = {"type", MT_LIST("file")}},
    {.field = "type_work"},
    {.field = "filename_work", .when = {"type_work", MT_LIST("file")}},
    {.field = "normalize"},
    {.kind = MT_CONTROL_FOLD, .title = "ICC files and old edits"},
    {.field = "intent"},
    {.field = "blue_mapping"},
    {0},
};

const mt_description description = {
    .info.name = "colorin",
    .info.label = "input colour profile",
    .info.purpose = "Converts the camera's colours to the working space. It uses the camera's "
                    "matrix or the file's own profile, unless you name another.",
    .info.version = 7,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO,
    .info.layout = layout,
    .init_params = init_params,
    .legacy_params = colorin_legacy_params,
};
