/* Rotate pixels: its fields, defaults and panel. */
#include "metol/photo.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, rx), .label = "corner's column", .unit = "px", .range = {0, 65535},
     .slider = {0, 64}},
    {MT_FIELD(params, ry), .label = "corner's row", .unit = "px", .range = {0, 65535},
     .slider = {0, 64}},
    {MT_FIELD(params, angle), .label = "angle", .unit = "°", .initial = {-45},
     .range = {-180, 180}},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    ((params *)block)->ry = photo->diagonal_corner;
    return photo->diagonal_corner != 0;
}

const mt_description description = {
    .info.name = "rotatepixels",
    .info.label = "rotate pixels",
    .info.purpose = "Turns the picture of a sensor with diagonal rows upright. Its values are the "
                    "camera's.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO,
    .init_params = init_params,
};
