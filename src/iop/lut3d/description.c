/* LUT 3D: its fields, defaults and panel. */
#include "params.h"

static const mt_choice interpolations[] = {
    {"tetrahedral", TETRAHEDRAL}, {"trilinear", TRILINEAR}, {"pyramid", PYRAMID}, {0}};

static const mt_choice spaces[] = {
    {"srgb", 0, .label = "sRGB"},
    {"argb", 1, .label = "Adobe RGB"},
    {"rec709", 2, .label = "gamma Rec709"},
    {"lin_rec709", 3, .label = "linear Rec709"},
    {"lin_rec2020", 4, .label = "linear Rec2020"},
    {"lin_prophoto", 5, .label = "linear ProPhoto"},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, filepath), .label = "file", .flags = MT_PARAM_FILE},
    {MT_FIELD(params, colorspace), .label = "colour space", .choices = spaces},
    {MT_FIELD(params, interpolation), .label = "interpolation", .choices = interpolations},
    {MT_FIELD(params, nb_keypoints), .range = {0, MOST_KEYPOINTS}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, c_clut), .range = {0, G_MAXUINT16}, .flags = MT_PARAM_NO_EFFECT},
    {MT_FIELD(params, lutname), .flags = MT_PARAM_NO_EFFECT},
    {0},
};

/* Version 2 ended with G'MIC's version number. */
static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = offsetof(params, nb_keypoints)},
    {.version = 2, .size = sizeof(params) + sizeof(guint32)},
    {0},
};

const mt_description description = {
    .info.name = "lut3d",
    .info.label = "LUT 3D",
    .info.purpose = "Applies a film look or a grade from a .cube, .3dl or Hald PNG file, of up to "
                    "256 nodes a side. The file is looked for in darktable's folder of tables, "
                    "and then as it is named.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_COLOUR,
    .legacy_params = legacy_params,
};
