/* Crop: its fields, defaults and panel. */
#include "metol/dng.h"
#include "metol/photo.h"

#include "params.h"

static const mt_param fields[] = {
    {MT_FIELD(params, cx), .label = "left", .range = {0, 1}, .slider = {0, 0.45}, MT_IN_PERCENT},
    {MT_FIELD(params, cy), .label = "top", .range = {0, 1}, .slider = {0, 0.45}, MT_IN_PERCENT},
    {MT_FIELD(params, cw), .label = "right", .initial = {1}, .range = {0, 1}, .slider = {0.55, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, ch), .label = "bottom", .initial = {1}, .range = {0, 1}, .slider = {0.55, 1},
     MT_IN_PERCENT},
    {MT_FIELD(params, ratio_n), .label = "aspect ratio: short side", .initial = {-1},
     .range = {-G_MAXINT, G_MAXINT}, .slider = {0, 16}},
    {MT_FIELD(params, ratio_d), .label = "aspect ratio: long side", .initial = {-1},
     .range = {-G_MAXINT, G_MAXINT}, .slider = {0, 16}},
    {0},
};

/* A DNG may suggest a crop, which is given for the picture before it is turned upright. */
static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    if (!photo->dng || !photo->dng->has_user_crop)
        return TRUE;
    float spans[2][2]; /* down, and across */
    for (int axis = 0; axis < 2; axis++) {
        const double *edges = photo->dng->user_crop + axis;
        const gboolean is_flipped = (photo->orientation & (axis ? MT_FLIP_X : MT_FLIP_Y)) != 0;
        spans[axis][0] = (float)(is_flipped ? 1 - edges[2] : edges[0]);
        spans[axis][1] = (float)(is_flipped ? 1 - edges[0] : edges[2]);
    }
    const int down = (photo->orientation & MT_SWAP_XY) != 0;
    params *p = block;
    p->cy = spans[down][0];
    p->ch = spans[down][1];
    p->cx = spans[!down][0];
    p->cw = spans[!down][1];
    return TRUE;
}

static const mt_control layout[] = {
    {.kind = MT_CONTROL_CROP},

    {.kind = MT_CONTROL_FOLD, .title = "edges"},
    {.field = "cx"},
    {.field = "cy"},
    {.field = "cw"},
    {.field = "ch"},

    {.kind = MT_CONTROL_HIDDEN, .fields = MT_LIST("ratio_n", "ratio_d")},
    {0},
};

/* ---- Its role in the edit ---- */

/* A negative ratio_n means any shape, and a negative ratio_d that the sides are swapped. */
static mt_crop get_crop(const void *block)
{
    const params *p = block;
    mt_crop crop = {.edges = {.left = p->cx, .top = p->cy, .right = p->cw, .bottom = p->ch}};
    if (p->ratio_n >= 0 && p->ratio_d != 0)
        crop.aspect = (mt_aspect){.long_side = ABS(MAX(p->ratio_d, -G_MAXINT)),
                                  .short_side = p->ratio_n,
                                  .is_swapped = p->ratio_d < 0};
    return crop;
}

static void set_crop(void *block, const mt_crop *crop)
{
    params *p = block;
    p->cx = (float)crop->edges.left;
    p->cy = (float)crop->edges.top;
    p->cw = (float)crop->edges.right;
    p->ch = (float)crop->edges.bottom;
    /* Any shape can be stored in several ways, and the one that is there stays. */
    if (crop->aspect.long_side == 0 && get_crop(p).aspect.long_side == 0)
        return;
    p->ratio_d = crop->aspect.is_swapped ? -crop->aspect.long_side : crop->aspect.long_side;
    p->ratio_n = crop->aspect.short_side;
}

static const mt_crop_role cropping = {.get = get_crop, .set = set_crop};

/* ---- Old versions ---- */

typedef struct {
    params crop;
    gboolean aligned;
} params_v2;

/* Some releases stored a crop "as the original" in another shape. One side is made to fit. */
static void lift_v2(const mt_photo *photo, const void *old, void *next)
{
    params *p = next;
    *p = ((const params_v2 *)old)->crop;
    if ((p->ratio_d != 1 && p->ratio_d != -1) || p->ratio_n != 0)
        return;
    const gboolean upright = (photo->orientation & MT_SWAP_XY) != 0, turned = p->ratio_d < 0;
    const float sensor = (float)photo->usable.width / (float)photo->usable.height;
    const float frame = upright ? 1 / sensor : sensor;
    const float shape = frame * (p->cw - p->cx) / (p->ch - p->cy);
    if (fabsf(shape - sensor) < 0.01f || fabsf(1 / shape - sensor) < 0.01f)
        return;
    if (!upright && !turned)
        p->ch = MIN(p->cy + (p->cw - p->cx), 1);
    else
        p->cw = MIN(p->cx + (p->ch - p->cy) * (upright && turned ? sensor : 1 / sensor) / frame, 1);
}

static const mt_legacy_step legacy_params[] = {
    {.version = 1, .size = sizeof(params)},
    {.version = 2, .size = sizeof(params_v2), .lift = lift_v2},
    {0},
};

const mt_description description = {
    .info.name = "crop",
    .info.label = "crop",
    .info.purpose =
        "Keeps a rectangle of the picture, and straightens it. What it discards is not computed.",
    .info.version = 3,
    .info.params_size = sizeof(params),
    .info.params = fields,
    .info.groups = MT_GROUP_BASE,
    .info.traits = MT_TRAIT_UNBLENDED | MT_TRAIT_SINGLE | MT_TRAIT_OF_ONE_PHOTO | MT_TRAIT_FRAMING |
                   MT_TRAIT_DEPENDS_ON_CROP,
    .info.layout = layout,
    .info.roles.crop = &cropping,
    .init_params = init_params,
    .legacy_params = legacy_params,
};
