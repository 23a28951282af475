/* Crop. Sizes are truncated in floats, as darktable's are, so that they agree to the pixel. */
#include "metol/dng.h"
#include "metol/iop.h"

#include "costs.h"
#include "crop.h"
#include "params.h"

#define SMALLEST_SHARE 0.01f
enum {
    SMALLEST_SIDE = 4,
    LARGEST_RATIO_TERM = 16
};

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

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "crop.cl",
    .input = MT_INPUT_GREY_OR_RGB,
    .data_size = sizeof(crop_args),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .trace = trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
