/* Scale pixels: its fields, defaults and panel. */
#include "metol/photo.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, pixel_aspect_ratio), .label = "pixel aspect ratio", .initial = {1},
     .range = {0.25, 4}, .slider = {0.5, 2}, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    ((params *)block)->pixel_aspect_ratio = (float)photo->pixel_aspect;
    return photo->pixel_aspect != 1;
}

const mt_description description = {
    .info.name = "scalepixels",
    .info.label = "scale pixels",
    .info.purpose = "Stretches the picture of a sensor whose pixels are not square, or of an "
                    "anamorphic lens.",
    .info.version = 1,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_CORRECT,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO,
    .init_params = init_params,
};
