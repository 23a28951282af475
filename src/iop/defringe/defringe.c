/* Defringe. */
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"
#include "metol/filters/taps.h"
#include "metol/forecast.h"
#include "metol/iop.h"

#include "costs.h"
#include "defringe.h"
#include "params.h"

enum {
    RUN = 16,                  /* pixels */
    LEAST_SURVEYED_ROWS = 250, /* that the mean score is taken from */
};

/* The score for which the threshold is set. One that follows a mean is also four times as high. */
#define NOMINAL_SCORE 33.0f

static const int fibonacci[] = {8, 13, 21, 34, 55, 89, 144, 233};

typedef struct {
    mt_blur filter;
    int reach;            /* of the scores that a pixel reads */
    mt_image surrounding; /* the taps of the local mean, or none */
    float usual;          /* the score, without those */
    float per_usual;
    defringe_args args;
} data;

/* A point of the Fibonacci lattice with fibonacci[order] points, in a square around the pixel. */
static mt_tap lattice_point(int order, int side, int index)
{
    const float count = (float)fibonacci[order], size = (float)side;
    const float turns = (float)index * ((float)fibonacci[order + 1] / count);
    return (mt_tap){.x = (int)lround((float)index / count * size - size / 2.0),
                    .y = (int)lround((turns - floorf(turns)) * size - size / 2.0),
                    .weight = 1 / count};
}

static mt_image lattice_taps(mt_piece *piece, int order, int side)
{
    g_autofree mt_tap *taps = g_new(mt_tap, fibonacci[order]);
    for (int i = 0; i < fibonacci[order]; i++)
        taps[i] = lattice_point(order, side, i);
    return mt_taps_new(piece, taps, fibonacci[order]);
}

static void set_usual(data *d, float usual, float threshold)
{
    d->usual = usual;
    d->args.threshold = MAX(threshold, 0.1f);
    d->args.per_usual = d->surrounding.data ? d->per_usual : d->args.threshold / usual;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const float sigma = MAX(fabsf(p->radius), 0.1f) * (float)piece->in.scale;
    const int radius = 2 * (int)ceilf(sigma), side = MAX(radius, 3), wide_side = 24 + 4 * radius;
    if (MIN(piece->in.width, piece->in.height) <= 2 * radius) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }

    int order = 0;
    while (fibonacci[order] < DEFRINGE_MOST_SAMPLES && radius * radius > fibonacci[order + 1])
        order++;
    d->args.count = fibonacci[order];
    for (int i = 0; i < d->args.count; i++) {
        const mt_tap point = lattice_point(order, side, i);
        d->args.x[i] = point.x;
        d->args.y[i] = point.y;
    }
    if (p->op_mode == LOCAL_AVERAGE)
        d->surrounding = lattice_taps(piece, order + 1, wide_side);
    d->per_usual = 4 * p->thresh / NOMINAL_SCORE;
    set_usual(d, NOMINAL_SCORE, p->thresh);

    d->filter = mt_blur_derivative(piece, sigma, 1);
    d->filter.least = mt_grey(-128);
    d->filter.most = mt_grey(128);
    d->reach = ((d->surrounding.data ? wide_side : side) + 1) / 2;
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = d->reach + d->filter.halo;
    piece->surveys = p->op_mode == GLOBAL_AVERAGE;
    mt_piece_forecast(piece, (mt_forecast){.survey_halo = d->filter.halo});
    return TRUE;
}

static mt_image limited_colours(mt_tile *tile, mt_target target)
{
    const mt_image colours = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 2);
    mt_limit(tile, target, mt_image_planes(tile->in, 1, 2), colours, -128, 128);
    return colours;
}

static void score(mt_tile *tile, mt_target target, float gain, mt_image colours, mt_image out)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, out, mt_tile_scratch(tile, out.rect, 2)};
    mt_blur_run(tile, target, &d->filter, colours, io.aux);
    MT_RUN(target, tile, defringe_score, &gain, out.rect, io);
    mt_tile_release(tile, io.aux);
}

/* A filter that runs on cells would gain nothing from leaving rows out. */
static void add_scores(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const int step = d->filter.cell == 1 ? MAX(tile->piece->in.height / LEAST_SURVEYED_ROWS, 1) : 1;
    const mt_rect share = tile->out.rect;
    const int first = (share.y + step - 1) / step, end = (share.y + share.height + step - 1) / step;
    const mt_rect rows = {share.x, first, share.width, end - first};
    if (mt_rect_is_empty(rows))
        return;
    const mt_image colours = limited_colours(tile, target), votes = mt_tile_scratch(tile, rows, 2);
    const int together = step == 1 ? rows.height : 1;
    mt_fill(tile, target, mt_image_planes(votes, 0, 1), 0);
    for (int y = rows.y; y < rows.y + rows.height; y += together) {
        const mt_image part =
            mt_image_crop(mt_image_planes(votes, 1, 1), (mt_rect){rows.x, y, rows.width, together});
        score(tile, target, 1 / DEFRINGE_TALLY_UNIT, colours,
              mt_image_move(part, (mt_rect){rows.x, y * step, rows.width, together}));
    }
    mt_tile_tally(tile, votes);
}

MT_DEFINE_HOOKS(add_hook, add_scores)

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    const mt_survey survey = {
        .halo = d->filter.halo, .process = add_hook, .process_cl = add_hook_cl, .bins = 1};
    mt_tally total;
    if (!piece->surveys)
        return TRUE;
    if (!mt_piece_survey(piece, &survey, &total, error))
        return FALSE;
    const float mean =
        (float)((double)total.sum / MT_TALLY_ONE / (double)total.count) * DEFRINGE_TALLY_UNIT +
        10 * FLT_EPSILON;
    set_usual(d, mean, d->per_usual * mean);
    return TRUE;
}

/* What defringe_replace() does, for a vector of pixels. Most have no fringe. */
MT_INLINE void replace_run(mt_io io, const defringe_args *a, mt_rect run)
{
    const mt_rect lanes = {.width = run.width};
    float total[RUN] = {0}, sum_a[RUN] = {0}, sum_b[RUN] = {0};
    int fringes = 0;
    for (int i = 0; i < run.width; i++)
        fringes += mt_at(io.aux, DEFRINGE_EXCESS, run.x + i, run.y) > 0.0f;
    for (int k = 0; k < (fringes ? a->count : 0); k++) {
        const int dx = a->x[k], dy = a->y[k];
        MT_FOR_EACH_COLUMN (lanes, i) {
            const mt_rgb term = defringe_term(io, dx, dy, run.x + i, run.y);
            total[i] += term.r;
            sum_a[i] += term.g;
            sum_b[i] += term.b;
        }
    }
    MT_FOR_EACH_COLUMN (lanes, i)
        defringe_finish(io, mt_rgb_of(total[i], sum_a[i], sum_b[i]), run.x + i, run.y);
}

static void replace_on_cpu(mt_io io, const defringe_args *a)
{
    const mt_rect all = io.out.rect;
    MT_FOR_EACH_ROW (all, y)
        for (int x = 0; x < all.width; x += RUN)
            if (all.width < RUN)
                replace_run(io, a, mt_rect_row(all, y));
            else
                replace_run(io, a, (mt_rect){all.x + MIN(x, all.width - RUN), y, RUN, 1});
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect area = tile->out.rect, frame = mt_signal_frame(&tile->piece->in);
    const mt_io io = mt_tile_io(
        tile, mt_tile_scratch(tile, mt_rect_grow(area, d->reach, d->reach), DEFRINGE_PLANES));
    const mt_image scores = mt_image_planes(io.aux, DEFRINGE_SCORE, 1);
    const mt_image usual = mt_image_crop(mt_image_planes(io.aux, DEFRINGE_USUAL, 1), area);
    score(tile, target, 1, limited_colours(tile, target),
          mt_image_crop(scores, mt_rect_intersect(scores.rect, frame)));
    mt_tile_repeat_edges(tile, scores, frame);
    if (d->surrounding.data)
        mt_taps_run(tile, target, d->surrounding, scores, usual);
    else
        mt_fill(tile, target, usual, d->usual);
    MT_RUN(target, tile, defringe_judge, &d->args, area, io);
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, defringe_replace, &d->args, area, io);
    else
        replace_on_cpu(io, &d->args);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "defringe.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
