/* Raw chromatic aberrations; cacorrect.h explains the method. Each round surveys the mosaic
 * as the rounds before have left it, and the tiles then apply them all. */
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "cacorrect.h"
#include "costs.h"
#include "fit.h"
#include "params.h"

typedef struct {
    params params;
    ca_args args;
    int rounds; /* that have been fitted */
    mt_image shifts[MOST_ROUNDS];
    mt_image terms, losses; /* by cell */
    gboolean restores;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    const mt_rect frame = mt_signal_frame(in);
    data *d = piece->data;
    *d = (data){*p,
                {in->cfa, in->width, in->height,
                 .gain = 1 / mt_max(mt_greatest(mt_rgb_from(in->white)), 1)},
                .terms = mt_piece_table(piece, mt_rect_cells(frame, CELL), 3 * FIELDS),
                .losses = mt_piece_table(piece, mt_rect_cells(frame, CELL), 2)};
    for (int round = 0; round < p->iterations; round++)
        d->shifts[round] = mt_piece_table(piece, mt_rect_cells(frame, CA_BLOCK), FIELDS);
    const gboolean is_bayer = in->cfa.period == 2 && !piece->photo->fourth.exists;
    piece->footprint = is_bayer ? MT_FOOTPRINT_LOCAL : MT_FOOTPRINT_NONE;
    piece->halo = p->iterations * CA_HALO;
    piece->surveys = p->iterations + (p->avoidshift != 0);
    return TRUE;
}

/* ---- Correcting ---- */

static mt_rect scaled(mt_rect rect, int factor)
{
    return (mt_rect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

/* The planes of a mosaic at work, of which those from `colours` are its present red and blue. */
typedef struct {
    mt_image planes;
    int colours;
} sites;

/* For the colour in the upper or the lower row. */
static ca_args args_for(const mt_tile *tile, sites s, int top)
{
    ca_args args = ((const data *)tile->piece->data)->args;
    args.top = top;
    args.left = mt_cfa_colour(&args.cfa, 0, top) == 1;
    args.colours = s.colours;
    return args;
}

/* The shifts are constant along a block's row, which lets that row vectorise. */
static void correct_on_cpu(mt_io io, ca_args args)
{
    const mt_rect area = io.out.rect;
    const int block = CA_BLOCK / 2;
    MT_FOR_EACH_ROW (area, j)
        for (int left = area.x, right; left < area.x + area.width; left = right) {
            const ca_shift down = ca_shift_at(io.aux, &args, 0, left, j);
            const ca_shift across = ca_shift_at(io.aux, &args, 1, left, j);
            right = MIN((MAX(left, 0) / block + 1) * block, area.x + area.width);
            MT_SIMD for (int i = left; i < right; i++) ca_correct_by(io, &args, down, across, i, j);
        }
}

static void find_green(mt_tile *tile, mt_target target, sites s)
{
    for (int top = 0; top < 2; top++) {
        const ca_args args = args_for(tile, s, top);
        MT_RUN(target, tile, ca_green, &args, mt_rect_grow(s.planes.rect, -2, -2),
               (mt_io){s.planes, s.planes});
    }
}

static sites correct(mt_tile *tile, mt_target target, sites s, mt_image shifts)
{
    const sites next = {mt_image_crop(s.planes, mt_rect_grow(s.planes.rect, -4, -4)),
                        CA_COLOUR + CA_CORRECTED - s.colours};
    find_green(tile, target, s);
    for (int top = 0; top < 2; top++) {
        const ca_args args = args_for(tile, s, top);
        const mt_io io = {s.planes, mt_image_planes(next.planes, next.colours + top, 1), shifts};
        if (target == MT_ON_DEVICE)
            MT_RUN(MT_ON_DEVICE, tile, ca_correct, &args, io.out.rect, io);
        else
            correct_on_cpu(io, args);
    }
    return next;
}

/* The input with a white of 1, after the fitted rounds; each costs CA_HALO of it. */
static sites corrected(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect in = tile->in.rect;
    const int left = (in.x + 1) >> 1, top = (in.y + 1) >> 1;
    const mt_rect whole = {left, top, ((in.x + in.width) >> 1) - left,
                           ((in.y + in.height) >> 1) - top};
    sites s = {mt_tile_scratch(tile, whole, CA_PLANES), CA_COLOUR};
    for (int row = 0; row < 2; row++) {
        const ca_args args = args_for(tile, s, row);
        MT_RUN(target, tile, ca_split, &args, whole, (mt_io){tile->in, s.planes});
    }
    for (int round = 0; round < d->rounds; round++)
        s = correct(tile, target, s, mt_tile_table(tile, d->shifts[round]));
    return s;
}

static mt_image corrected_mosaic(mt_tile *tile, mt_target target)
{
    const sites s = corrected(tile, target);
    const mt_image mosaic = mt_tile_scratch(tile, scaled(s.planes.rect, 2), 1);
    for (int top = 0; top < 2; top++) {
        const ca_args args = args_for(tile, s, top);
        MT_RUN(target, tile, ca_join, &args, s.planes.rect, (mt_io){s.planes, mosaic});
    }
    return mosaic;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_copy(tile, target, corrected_mosaic(tile, target), tile->out, 1 / d->args.gain);
    if (d->restores) {
        const mt_io io = mt_tile_io(tile, mt_tile_scratch(tile, tile->out.rect, 2));
        mt_enlarge(tile, target, mt_tile_table(tile, d->losses), io.aux, CELL);
        MT_RUN(target, tile, ca_restore, &d->args, io.out.rect, io);
    }
}

/* ---- Measuring ---- */

static void gather_terms(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect cells = mt_rect_reduce(tile->out.rect, CELL_SHIFT),
                  area = scaled(cells, CELL / 2);
    if (mt_rect_is_empty(cells))
        return;
    const sites s = corrected(tile, target);
    const mt_io split = {s.planes, mt_tile_scratch(tile, mt_rect_grow(area, 2, 2), CA_SLOPE + 2)};
    const mt_io weigh = {split.out, mt_tile_scratch(tile, area, 3)};
    const mt_image means = mt_tile_scratch(tile, cells, 3 * FIELDS);
    find_green(tile, target, s);
    for (int top = 0; top < 2; top++) {
        ca_args args = args_for(tile, s, top);
        const int colour = mt_cfa_colour(&args.cfa, args.left, args.top);
        MT_RUN(target, tile, ca_sites, &args, split.out.rect, split);
        for (args.axis = 0; args.axis < 2; args.axis++) {
            MT_RUN(target, tile, ca_terms, &args, area, weigh);
            mt_reduce(tile, target, weigh.out, mt_image_planes(means, 3 * (colour + args.axis), 3),
                      CELL / 2);
        }
    }
    mt_tile_deposit(tile, means, d->terms);
}

static void gather_losses(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect cells = mt_rect_reduce(tile->out.rect, CELL_SHIFT);
    if (mt_rect_is_empty(cells))
        return;
    const mt_io io = {corrected_mosaic(tile, target), mt_tile_scratch(tile, scaled(cells, CELL), 2),
                      tile->in};
    const mt_image means = mt_tile_scratch(tile, cells, 2);
    MT_RUN(target, tile, ca_loss, &d->args, io.out.rect, io);
    mt_reduce(tile, target, io.out, means, CELL);
    mt_tile_deposit(tile, means, d->losses);
}

static void smooth_losses(mt_tile *tile, mt_target target)
{
    const mt_image losses = ((const data *)tile->piece->data)->losses;
    const mt_image smooth = mt_tile_scratch(tile, losses.rect, 2);
    const mt_blur blur = mt_blur_deriche(60.0 / CELL);
    mt_blur_run(tile, target, &blur, mt_tile_table(tile, losses), smooth);
    mt_tile_deposit(tile, smooth, losses);
}

MT_DEFINE_HOOKS(process, run)
MT_DEFINE_HOOKS(terms, gather_terms)
MT_DEFINE_HOOKS(losses, gather_losses)
MT_DEFINE_HOOKS(smooth, smooth_losses)

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    fitter f = {0};
    for (d->rounds = 0; d->rounds < d->params.iterations; d->rounds++) {
        const mt_survey survey = {.halo = d->rounds * CA_HALO + MEASURING_HALO + CELL,
                                  .process = terms,
                                  .process_cl = terms_cl};
        if (!mt_piece_survey(piece, &survey, NULL, error))
            return FALSE;
        if (!fit_shifts(&f, &piece->in, d->terms, d->shifts[d->rounds])) {
            mt_piece_log(piece, MT_LOG_PIPE, "round %d finds too little to fit", d->rounds + 1);
            return TRUE;
        }
    }
    d->restores = d->params.avoidshift;
    return !d->restores || (mt_piece_survey(piece,
                                            &(mt_survey){.halo = piece->halo + CELL,
                                                         .process = losses,
                                                         .process_cl = losses_cl},
                                            NULL, error) &&
                            mt_piece_derive(piece, smooth, smooth_cl, error));
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "cacorrect.cl",
    .input = MT_INPUT_MOSAIC,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
