/* Crop. Sizes are truncated in floats, as darktable's are, so that they agree to the pixel. */
#include "metol/dng.h"
#include "metol/iop.h"

#include "crop.h"

typedef struct {
    float cx, cy, cw, ch;
    int ratio_n, ratio_d;
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, cx), "left", .range = {0, 1}, .slider = {0, 0.45}},
    {MT_FIELD(params, cy), "top", .range = {0, 1}, .slider = {0, 0.45}},
    {MT_FIELD(params, cw), "right", .initial = {1}, .range = {0, 1}, .slider = {0.55, 1}},
    {MT_FIELD(params, ch), "bottom", .initial = {1}, .range = {0, 1}, .slider = {0.55, 1}},
    {MT_FIELD(params, ratio_n), "aspect ratio: short side", .initial = {-1},
     .range = {-G_MAXINT, G_MAXINT}, .slider = {0, 16}},
    {MT_FIELD(params, ratio_d), "aspect ratio: long side", .initial = {-1},
     .range = {-G_MAXINT, G_MAXINT}, .slider = {0, 16}},
    {0},
};

#define SMALLEST_SHARE 0.01f
enum {
    SMALLEST_SIDE = 4,
    LARGEST_RATIO_TERM = 16
};

/* A DNG may suggest a crop, which is given for the picture before it is turned upright. */
static gboolean init_params(const mt_photo *photo, gboolean automatic G_GNUC_UNUSED, void *block)
{
    if (!photo->dng || !photo->dng->has_user_crop)
        return TRUE;
    float spans[2][2]; /* down, and across */
    for (int axis = 0; axis < 2; axis++) {
        const double *edges = photo->dng->user_crop + axis;
        const gboolean is_flipped = photo->orientation & (axis ? MT_FLIP_X : MT_FLIP_Y);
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

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* A simple ratio is met exactly, by trimming each side to a multiple of its term. */
static void trim_to_ratio(int *width, int *height, const params *p)
{
    if (p->ratio_n == 0 || p->ratio_d == 0)
        return;
    const int divisor = common_divisor(ABS(p->ratio_d), ABS(p->ratio_n));
    const int longer = ABS(p->ratio_d) / divisor, shorter = ABS(p->ratio_n) / divisor;
    if (MAX(longer, shorter) > LARGEST_RATIO_TERM)
        return;
    const gboolean landscape = *width >= *height;
    *width = MAX(*width - *width % (landscape ? longer : shorter), SMALLEST_SIDE);
    *height = MAX(*height - *height % (landscape ? shorter : longer), SMALLEST_SIDE);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const float left = MIN(p->cx, 1 - SMALLEST_SHARE), top = MIN(p->cy, 1 - SMALLEST_SHARE);
    const float right = MAX(p->cw, SMALLEST_SHARE), bottom = MAX(p->ch, SMALLEST_SHARE);
    const float width = (float)piece->in.full_width, height = (float)piece->in.full_height;
    mt_signal *out = &piece->out;
    out->full_width = MAX((int)(width * (right - left)), SMALLEST_SIDE);
    out->full_height = MAX((int)(height * (bottom - top)), SMALLEST_SIDE);
    trim_to_ratio(&out->full_width, &out->full_height, p);
    out->width = (int)ceil(out->full_width * out->scale);
    out->height = (int)ceil(out->full_height * out->scale);

    const float scale = (float)out->scale;
    *(crop_args *)piece->data =
        (crop_args){(int)(width * scale * left), (int)(height * scale * top)};
    piece->footprint = MT_FOOTPRINT_WARP;
    return TRUE;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const crop_args *args = piece->data;
    return (mt_rect){out.x + args->left, out.y + args->top, out.width, out.height};
}

static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const crop_args *args = piece->data;
    for (gsize i = 0; i < count; i++)
        points[i] = (mt_point){points[i].x + args->left, points[i].y + args->top};
}

static void move(mt_tile *tile, mt_target target)
{
    const crop_args *args = tile->piece->data;
    for (int c = 0; c < tile->piece->in.planes; c++) {
        const mt_io io = {mt_image_planes(tile->in, c, 1), mt_image_planes(tile->out, c, 1)};
        MT_RUN(target, tile, crop, args, io.out.rect, io);
    }
}

MT_DEFINE_HOOKS(process, move)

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
    {1, sizeof(params)}, {2, sizeof(params_v2), lift_v2}, {0}};

const mt_iop mt_module = {
    MT_IOP_ABI,
    {"crop", "crop",
     "Keeps a rectangle, given in shares of the width and height. What it discards is not "
     "computed.",
     3, sizeof(params), fields},
    .program = "crop.cl",
    .input = MT_INPUT_GREY_OR_RGB,
    .data_size = sizeof(crop_args),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .trace = trace,
    .process = process,
    .process_cl = process_cl,
};
