/* A border around the picture, with a line in it. Sizes are rounded in floats, as darktable's are,
 * so that they agree to the pixel. */
#include "costs.h"
#include "metol/filters/canvas.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "params.h"

#define PICTURES_ASPECT 0.0f

typedef struct {
    mt_canvas canvas;
    mt_rect line_outside, line_inside;
    float line_colour[3];
} data;

/* 0 for the width, and 1 for the height. */
static int basis_of(const params *p, const int sides[2])
{
    if (p->basis == LONGER || (p->basis == AUTO && p->aspect == EVEN_BORDER))
        return sides[0] <= sides[1];
    return p->basis == SHORTER ? sides[0] >= sides[1] : p->basis == HEIGHT;
}

static float aspect_of(const params *p, float own)
{
    const float aspect = p->aspect <= PICTURES_ASPECT ? own : MAX(p->aspect, 0.01f);
    const gboolean lies = p->aspect_orient == AUTO ? own > 1 : p->aspect_orient == LANDSCAPE;
    const gboolean stands = p->aspect_orient == AUTO ? own < 1 : p->aspect_orient == PORTRAIT;
    return (lies && aspect < 1) || (stands && aspect > 1) ? 1 / aspect : aspect;
}

static void find_size(const params *p, const int in[2], int out[2])
{
    int axis = basis_of(p, in);
    const float share = 1 - fabsf(p->size), own = (float)in[0] / (float)in[1];
    if (p->aspect == EVEN_BORDER) {
        out[axis] = (int)roundf((float)in[axis] / share);
        out[!axis] = in[!axis] + out[axis] - in[axis];
    } else {
        /* The border has that size on the axis where it is narrowest. */
        const float border = (float)in[axis] * (1 / share - 1), aspect = aspect_of(p, own);
        axis = own == 1 ? axis : own < 1;
        axis = own == aspect ? axis : own < aspect;
        out[axis] = (int)roundf((float)in[axis] + border);
        out[!axis] = (int)roundf((float)out[axis] / (axis ? 1 / aspect : aspect));
    }
    for (int i = 0; i < 2; i++)
        out[i] = CLAMP(out[i], 1, 3 * MAX(in[0], in[1]));
}

/* darktable's line is a pixel further in at the right and at the bottom, unless it is at the very
 * edge there. */
static void place_line(data *d, const params *p, const int before[2], const int after[2])
{
    const int room = MIN(MIN(before[0], before[1]), MIN(after[0], after[1]));
    const int width = (int)((float)room * p->frame_size);
    const int gap = (int)((float)(room - width) * p->frame_offset);
    if (width <= 0)
        return;
    d->line_inside = mt_rect_grow(d->canvas.picture, gap, gap);
    d->line_inside.width--;
    d->line_inside.height--;
    d->line_outside = mt_rect_grow(d->line_inside, width, width);
    if (p->frame_offset == 1 && MIN(before[0], after[0]) - room < 2)
        d->line_outside.width = G_MAXINT / 4;
    if (p->frame_offset == 1 && MIN(before[1], after[1]) - room < 2)
        d->line_outside.height = G_MAXINT / 4;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const int in[] = {piece->in.full_width, piece->in.full_height};
    int out[2];
    find_size(p, in, out);
    mt_canvas_commit(piece, out, (float[]){p->pos_h, p->pos_v}, p->color);
    place_line(d, p, (int[]){d->canvas.picture.x, d->canvas.picture.y}, d->canvas.after);
    memcpy(d->line_colour, p->frame_color, sizeof d->line_colour);
    return TRUE;
}

static void frame(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image line =
        mt_image_crop(tile->out, mt_rect_intersect(tile->out.rect, d->line_outside));
    mt_canvas_fill(tile, target);
    for (int c = 0; c < 3; c++)
        mt_fill_around(tile, target, mt_image_planes(line, c, 1), d->line_inside,
                       d->line_colour[c]);
    mt_canvas_paste(tile, target);
}

static void process(mt_tile *tile)
{
    frame(tile, MT_ON_CPU);
}

static void process_cl(mt_tile *tile)
{
    frame(tile, MT_ON_DEVICE);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "filters/planes.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = mt_canvas_input,
    .trace = mt_canvas_trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
