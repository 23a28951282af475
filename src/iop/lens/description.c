/* Lens correction: its fields, defaults and panel. */
#include "metol/photo.h"

#include "model.h"
#include "params.h"

static const mt_choice methods[] = {
    {"embedded_metadata", EMBEDDED},
    {"lensfun", LENSFUN, .label = "Lensfun database"},
    {"onlyvignette", ONLY_VIGNETTE, .label = "only manual vignette"},
    {0},
};
static const mt_choice corrections[] = {
    {"none", 0},
    {"all", 7},
    {"dist_tca", 5, .label = "distortion and TCA"},
    {"dist_vign", 6, .label = "distortion and vignetting"},
    {"tca_vign", 3, .label = "TCA and vignetting"},
    {"dist", FIX_DISTORTION, .label = "only distortion"},
    {"tca", FIX_TCA, .label = "only TCA"},
    {"vign", FIX_VIGNETTING, .label = "only vignetting"},
    {0},
};
static const mt_choice modes[] = {{"correct", FALSE}, {"distort", TRUE}, {0}};
static const mt_choice geometries[] = {{"unknown", 0},
                                       {"rectilinear", 1},
                                       {"fisheye", 2},
                                       {"panoramic", 3},
                                       {"equirectangular", 4},
                                       {"fisheye_orthographic", 5, .label = "orthographic"},
                                       {"fisheye_stereographic", 6, .label = "stereographic"},
                                       {"fisheye_equisolid", 7, .label = "equisolid angle"},
                                       {"fisheye_thoby", 8, .label = "Thoby fisheye"},
                                       {0}};
static const mt_choice algorithms[] = {
    {"version_1", FIRST_ALGORITHM}, {"version_2", SECOND_ALGORITHM}, {0}};

#define STRENGTH .initial = {1}, .range = {-10, 10}, .slider = {0, 2}

static const mt_param fields[] = {
    {MT_FIELD(params, method), .label = "method", .initial = {LENSFUN}, .choices = methods},
    {MT_FIELD(params, modify_flags), .label = "corrections", .initial = {7}, .choices = corrections,
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, inverse), .label = "mode", .choices = modes},
    {MT_FIELD(params, scale), .label = "scale (0 fills the frame)", .initial = {1},
     .range = {0, 10}, .slider = {0.8, 1.3}},
    {MT_FIELD(params, crop), .range = {0, 1000}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, focal), .label = "focal length", .unit = "mm", .range = {0, 1e6},
     .slider = {8, 200}},
    {MT_FIELD(params, aperture), .label = "f-number", .range = {0, 1e6}, .slider = {1.4, 16}},
    {MT_FIELD(params, distance), .label = "distance", .unit = "m", .initial = {1000},
     .range = {0, G_MAXFLOAT}, .slider = {0.25, 1000}},
    {MT_FIELD(params, target_geom), .label = "target geometry", .initial = {1},
     .choices = geometries},
    {MT_FIELD(params, camera), .label = "camera"},
    {MT_FIELD(params, lens), .label = "lens"},
    {MT_FIELD(params, tca_override), .label = "TCA override", .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, tca_r), .label = "TCA red", .initial = {1}, .range = {0, 2},
     .slider = {0.99, 1.01}},
    {MT_FIELD(params, tca_b), .label = "TCA blue", .initial = {1}, .range = {0, 2},
     .slider = {0.99, 1.01}},
    {MT_FIELD(params, cor_dist_ft), .label = "embedded: distortion", STRENGTH},
    {MT_FIELD(params, cor_vig_ft), .label = "embedded: vignetting", STRENGTH},
    {MT_FIELD(params, cor_ca_r_ft), .label = "embedded: TCA red", STRENGTH},
    {MT_FIELD(params, cor_ca_b_ft), .label = "embedded: TCA blue", STRENGTH},
    {MT_FIELD(params, scale_md_v1), .label = "embedded: first image scale", .initial = {1},
     .range = {0.9, 1.1}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, md_version), .label = "embedded: algorithm", .initial = {SECOND_ALGORITHM},
     .choices = algorithms},
    {MT_FIELD(params, scale_md), .label = "embedded: image scale", .initial = {1},
     .range = {0.1, 2}, .slider = {0.8, 1.3}, .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, has_been_set), .label = "use these values, and not the photo's",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, v_strength), .label = "manual vignetting: strength", .range = {0, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, v_radius), .label = "manual vignetting: radius", .initial = {0.5},
     .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, v_steepness), .label = "manual vignetting: steepness", .initial = {0.5},
     .range = {0, 1}, MT_IN_PERCENT},
    {MT_FIELD(params, reserved), .flags = MT_PARAM_NO_EFFECT},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    params *p = block;
    p->method = has_opcodes(photo) || photo->lens_notes.kind ? EMBEDDED : LENSFUN;
    p->crop = (float)photo->lens.crop_factor;
    p->focal = (float)photo->lens.focal_length;
    p->aperture = (float)photo->lens.aperture;
    if (photo->lens.distance > 0)
        p->distance = (float)photo->lens.distance;
    if (is_monochrome(photo))
        p->modify_flags &= ~FIX_TCA;
    lensfun_find_defaults(photo, p);
    return TRUE;
}

static const mt_control layout[] = {
    {.field = "method"},
    {.field = "modify_flags", .when = {"method", MT_LIST("embedded_metadata", "lensfun")}},
    {.field = "camera", .when = {"method", MT_LIST("lensfun")}},
    {.field = "lens", .when = {"method", MT_LIST("lensfun")}},
    {.field = "focal", .when = {"method", MT_LIST("lensfun")}},
    {.field = "aperture", .when = {"method", MT_LIST("lensfun")}},
    {.field = "distance", .when = {"method", MT_LIST("lensfun")}},
    {.field = "scale", .when = {"method", MT_LIST("lensfun")}},
    {.field = "cor_dist_ft",
     .title = "distortion",
     .when = {"method", MT_LIST("embedded_metadata")}},
    {.field = "cor_vig_ft",
     .title = "vignetting",
     .when = {"method", MT_LIST("embedded_metadata")}},
    {.field = "cor_ca_r_ft", .title = "TCA red", .when = {"method", MT_LIST("embedded_metadata")}},
    {.field = "cor_ca_b_ft", .title = "TCA blue", .when = {"method", MT_LIST("embedded_metadata")}},
    {.field = "scale_md",
     .title = "image scale",
     .when = {"method", MT_LIST("embedded_metadata")},
     .and_when = {"md_version", MT_LIST("version_2")}},
    {.field = "scale_md_v1",
     .title = "image scale",
     .when = {"method", MT_LIST("embedded_metadata")},
     .and_when = {"md_version", MT_LIST("version_1")}},
    {.field = "md_version", .title = "algorithm", .when = {"method", MT_LIST("embedded_metadata")}},
    {.kind = MT_CONTROL_FOLD,
     .title = "geometry and fringes",
     .when = {"method", MT_LIST("lensfun")}},
    {.field = "target_geom"},
    {.field = "inverse"},
    {.field = "tca_override"},
    {.field = "tca_r", .when = {"tca_override", MT_LIST("on")}},
    {.field = "tca_b", .when = {"tca_override", MT_LIST("on")}},
    {.field = "has_been_set", .title = "use these values as they are"},
    {.kind = MT_CONTROL_FOLD, .title = "manual vignetting"},
    {.field = "v_strength"},
    {.field = "v_radius"},
    {.field = "v_steepness"},
    {0},
};

const mt_description description = {
    .info.name = "lens",
    .info.label = "lens correction",
    .info.purpose = "Undoes a lens's distortion, colour fringes and vignetting. It takes them "
                    "from the photo's own data, or finds the lens in Lensfun's database.",
    .info.version = 10,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE | MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_FRAMING,
    .info.layout = layout,
    .init_params = init_params,
    .legacy_params = lens_legacy_params,
};
