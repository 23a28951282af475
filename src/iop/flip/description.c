/* Orientation: its fields, defaults and panel. */
#include "metol/photo.h"

#include "params.h"

static const mt_choice orientations[] = {
    {"null", AS_EXIF_SAYS},
    {"none", 0},
    {"flip_y", MT_FLIP_Y},
    {"flip_x", MT_FLIP_X},
    {"rotate_180_deg", MT_FLIP_X | MT_FLIP_Y},
    {"swap_xy", MT_SWAP_XY},
    {"rotate_cw_90_deg", MT_SWAP_XY | MT_FLIP_Y},
    {"rotate_ccw_90_deg", MT_SWAP_XY | MT_FLIP_X},
    {"transverse", MT_SWAP_XY | MT_FLIP_X | MT_FLIP_Y},
    {0},
};

static const mt_param fields[] = {
    {MT_FIELD(params, orientation), .label = "orientation (null: the camera's)",
     .initial = {AS_EXIF_SAYS}, .choices = orientations},
    {0},
};

static const mt_control layout[] = {
    {.kind = MT_CONTROL_TURN},

    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("orientation")},
    {0},
};

/* ---- Its role in the edit ---- */

static int get_orientation(const mt_photo *photo, const void *block)
{
    const params *p = block;
    return p->orientation == AS_EXIF_SAYS ? (int)photo->orientation : p->orientation;
}

static void set_orientation(void *block, int bits)
{
    ((params *)block)->orientation = bits;
}

static const mt_orientation_role orientation = {.get = get_orientation, .set = set_orientation};

/* ---- Old versions ---- */

/* Version 1 turned the picture further, after the camera's orientation. */
static void lift_v1(const mt_photo *photo, const void *old, void *next)
{
    const int turn = *(const int *)old, camera = (int)photo->orientation;
    const int crossed = (camera & MT_SWAP_XY) | (camera & MT_FLIP_X ? MT_FLIP_Y : 0) |
                        (camera & MT_FLIP_Y ? MT_FLIP_X : 0);
    ((params *)next)->orientation = (turn & MT_SWAP_XY ? crossed : camera) ^ turn;
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(int), .lift = lift_v1},
    {0},
};

const mt_description description = {
    .info.name = "flip",
    .info.label = "orientation",
    .info.purpose = "Turns the picture by quarters, or mirrors it. It starts from the camera's "
                    "own record, and changes no pixel's value.",
    .info.version = 2,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_FRAMING,
    .info.layout = layout,
    .info.roles.orientation = &orientation,
    .legacy_params = legacy_params,
};
