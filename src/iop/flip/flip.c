/* Orientation: quarter turns and mirror images. */
#include "metol/iop.h"

#include "costs.h"
#include "flip.h"
#include "params.h"

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    const int bits =
        p->orientation == AS_EXIF_SAYS ? (int)piece->photo->orientation : p->orientation;
    const int step_x = bits & MT_FLIP_X ? -1 : 1, start_x = bits & MT_FLIP_X ? in->width - 1 : 0;
    const int step_y = bits & MT_FLIP_Y ? -1 : 1, start_y = bits & MT_FLIP_Y ? in->height - 1 : 0;
    flip_args *args = piece->data;
    *args = (flip_args){start_x, step_x, 0, start_y, 0, step_y};
    if (bits & MT_SWAP_XY) {
        *args = (flip_args){start_x, 0, step_x, start_y, step_y, 0};
        piece->out.width = in->height;
        piece->out.height = in->width;
        piece->out.full_width = in->full_height;
        piece->out.full_height = in->full_width;
    }
    piece->footprint = bits ? MT_FOOTPRINT_WARP : MT_FOOTPRINT_NONE;
    return TRUE;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const flip_args *args = piece->data;
    const int right = out.x + out.width - 1, bottom = out.y + out.height - 1;
    const int x0 = flip_source_x(args, out.x, out.y), x1 = flip_source_x(args, right, bottom);
    const int y0 = flip_source_y(args, out.x, out.y), y1 = flip_source_y(args, right, bottom);
    return (mt_rect){MIN(x0, x1), MIN(y0, y1), ABS(x1 - x0) + 1, ABS(y1 - y0) + 1};
}

static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const flip_args *a = piece->data;
    for (gsize i = 0; i < count; i++) {
        const double x = points[i].x - 0.5, y = points[i].y - 0.5;
        points[i] = (mt_point){a->x + 0.5 + a->x_per_column * x + a->x_per_row * y,
                               a->y + 0.5 + a->y_per_column * x + a->y_per_row * y};
    }
}

static void move(mt_tile *tile, mt_target target)
{
    const flip_args *args = tile->piece->data;
    for (int c = 0; c < tile->piece->in.planes; c++) {
        const mt_io io = {mt_image_planes(tile->in, c, 1), mt_image_planes(tile->out, c, 1)};
        MT_RUN(target, tile, flip, args, io.out.rect, io);
    }
}

MT_DEFINE_HOOKS(process, move)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "flip.cl",
    .input = MT_INPUT_GREY_OR_RGB,
    .data_size = sizeof(flip_args),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .trace = trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
