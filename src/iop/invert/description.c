/* Invert: its fields, defaults and panel. */
#include "metol/colour.h"
#include "metol/photo.h"
#include "metol/reading.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, color), .label = "colour of the film", .initial = {1, 1, 1, 1},
     .range = {-100, 100}, .slider = {0, 1}, .flags = MT_PARAM_UNCHECKED},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_COLOUR, .field = "color"},
    {0},
};

static void pick_film(void *block, const mt_reading *reading)
{
    *(params *)block =
        (params){{reading->mean.r, reading->mean.g, reading->mean.b, reading->mean.g}};
}

static const mt_picker pickers[] = {
    {"film", NULL, "Takes the colour of unexposed film", pick_film, .beside = "color"},
    {0},
};

/* ---- Old versions ---- */

/* What a filter with this row of the camera's matrix sees of an sRGB colour, where white gives 1.
 */
static float seen_through(const double from_xyz[3], const float *rgb)
{
    const mt_matrix to_xyz = mt_primaries_to_xyz(
        (mt_primaries){{{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}}, mt_xyz_to_xy(MT_D65_XYZ)});
    const mt_vector xyz = mt_matrix_apply(to_xyz, (mt_vector){{rgb[0], rgb[1], rgb[2]}});
    double seen = 0, white = 0;
    for (int i = 0; i < 3; i++) {
        seen += from_xyz[i] * xyz.v[i];
        white += from_xyz[i] * MT_D65_XYZ.v[i];
    }
    return (float)(seen / white);
}

/* Version 1 has red, green and blue, even for a sensor with four other colours. */
static void lift_v1(const mt_photo *photo, const void *old, void *next)
{
    const float *rgb = old;
    params *p = next;
    *p = (params){{rgb[0], rgb[1], rgb[2], rgb[1]}};
    for (int c = 0; c < 4 && photo && photo->fourth.exists; c++)
        p->color[c] = seen_through(c < 3 ? photo->xyz_to_camera[c] : photo->fourth.from_xyz, rgb);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = 3 * sizeof(float), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "invert",
    .info.label = "invert",
    .info.purpose = "Turns a photographed negative into a positive, by subtracting it from the "
                    "colour of the bare film. Negadoctor has replaced it.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_TONE,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_DEPRECATED,
    .info.layout = layout,
    .info.pickers = pickers,
    .legacy_params = legacy_params,
};
