/* Raw black and white point: crops the sensor's margins, scales its counts to 0..1, and applies a
 * DNG's gain maps. */
#include "metol/error.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "rawprepare.h"

typedef struct {
    rawprepare_args args;
    mt_image gain_maps;
} data;

static void commit_gain_maps(mt_piece *piece, data *d)
{
    const mt_gain_map *maps = piece->photo->gain_maps;
    d->gain_maps = mt_piece_table(piece, (mt_rect){0, 0, maps->columns, maps->rows}, 4);
    for (int site = 0; site < 4; site++)
        memcpy(mt_sample(d->gain_maps, site, 0, 0), maps[site].gains,
               sizeof(float) * maps->columns * maps->rows);
    d->args.map_scale_x = (float)(1 / maps->spacing_x / piece->in.width);
    d->args.map_scale_y = (float)(1 / maps->spacing_y / piece->in.height);
    d->args.map_offset_x = (float)(-maps->origin_x / maps->spacing_x);
    d->args.map_offset_y = (float)(-maps->origin_y / maps->spacing_y);
}

/* Older sidecars of Metol's hold a Phase One's levels as LibRaw gave them, after subtracting black
 * and scaling 14 bits to 16. They stand for the camera's own. */
static params with_current_levels(params p, const mt_photo *photo)
{
    const guint16 *black = p.raw_black_level_separate;
    if (photo->dng || !photo->black[0] || (black[0] | black[1] | black[2] | black[3]) ||
        p.raw_white_point <= 3 * photo->white)
        return p;
    for (int site = 0; site < 4; site++)
        p.raw_black_level_separate[site] = (guint16)photo->black[site];
    p.raw_white_point = (guint16)photo->white;
    return p;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params current = with_current_levels(*(const params *)block, piece->photo), *p = &current;
    data *d = piece->data;
    if (piece->photo->is_picture) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    mt_signal *out = &piece->out;
    out->full_width = out->width -= p->left + p->right;
    out->full_height = out->height -= p->top + p->bottom;
    if (out->width < 1 || out->height < 1)
        return mt_fail(error, MT_ERROR_INPUT, "the crop leaves nothing of a %d x %d sensor",
                       piece->in.width, piece->in.height);
    out->cfa = mt_cfa_cropped(&piece->in.cfa, p->left, p->top);
    piece->footprint = MT_FOOTPRINT_WARP;

    d->args = (rawprepare_args){p->left, p->top};
    for (int site = 0; site < 4; site++) {
        const int black = p->raw_black_level_separate[site];
        if (black >= p->raw_white_point)
            return mt_fail(error, MT_ERROR_INPUT,
                           "the black level %d is not below the white point %d", black,
                           p->raw_white_point);
        d->args.black[site] = (float)black;
        d->args.range[site] = (float)(p->raw_white_point - black);
    }
    if (p->flat_field && piece->photo->gain_maps[0].gains)
        commit_gain_maps(piece, d);
    return TRUE;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const data *d = piece->data;
    return (mt_rect){out.x + d->args.left, out.y + d->args.top, out.width, out.height};
}

static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const data *d = piece->data;
    for (gsize i = 0; i < count; i++)
        points[i] = (mt_point){points[i].x + d->args.left, points[i].y + d->args.top};
}

/* Without a mosaic, the levels are by channel. */
static void run_channels(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    for (int c = 0; c < tile->out.layout.planes; c++) {
        const mt_io io = {mt_image_planes(tile->in, c, 1), mt_image_planes(tile->out, c, 1)};
        rawprepare_args args = d->args;
        for (int site = 0; site < 4; site++) {
            args.black[site] = d->args.black[c];
            args.range[site] = d->args.range[c];
        }
        MT_RUN(target, tile, rawprepare, &args, io.out.rect, io);
    }
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->gain_maps));
    if (!tile->piece->in.cfa.period)
        run_channels(tile, target);
    else if (d->gain_maps.data)
        MT_RUN(target, tile, rawprepare_flat, &d->args, io.out.rect, io);
    else
        MT_RUN(target, tile, rawprepare, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "rawprepare.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = modify_roi_in,
    .trace = trace,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
