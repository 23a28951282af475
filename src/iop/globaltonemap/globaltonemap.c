/* Global tone map: a curve of lightness, and local contrast from the picture before it. */
#include "metol/filters/bilateral.h"
#include "metol/iop.h"

#include "costs.h"
#include "globaltonemap.h"
#include "params.h"

typedef struct {
    params p;
    globaltonemap_args args;
    mt_bilateral detail;
} data;

/* The brightest level becomes `max_light`. */
static globaltonemap_args drago_for(const params *p, double brightest)
{
    return (globaltonemap_args){
        .gain = (float)(p->max_light / log10(1 + brightest)),
        .per_brightest = (float)(1 / brightest),
        .power = -log2f(MAX(p->bias, GLOBALTONEMAP_LEAST)),
    };
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->p = *p;
    piece->surveys = 0;
    if (p->detail != 0) {
        const float side =
            (float)(MIN(piece->in.width, piece->in.height) / MAX(piece->in.scale, 1));
        d->detail = mt_bilateral_commit(piece, 0.03f * side, 8, p->detail);
        d->detail.args.least = -G_MAXFLOAT;
    }
    piece->surveys += p->operator== DRAGO;
    return TRUE;
}

/* ---- Analysis ---- */

static void tally_levels(mt_tile *tile, mt_target target)
{
    const mt_rect area = tile->out.rect;
    const mt_rect votes = {area.x, 0, area.width, (area.height - 1) / GLOBALTONEMAP_ROWS + 1};
    const mt_io io = {mt_image_crop(tile->in, area), mt_tile_scratch(tile, votes, 1)};
    MT_RUN(target, tile, globaltonemap_vote, &(int){0}, io.out.rect, io);
    mt_tile_tally(tile, io.out);
}

MT_DEFINE_HOOKS(tally, tally_levels)

/* It is the middle of the highest bin that has a vote, and so within 0.05 %. */
static gboolean find_brightest(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    const mt_survey survey = {.process = tally,
                              .process_cl = tally_cl,
                              .bins = GLOBALTONEMAP_BINS,
                              .area = piece->exported};
    g_autofree mt_tally *bins = g_new(mt_tally, GLOBALTONEMAP_BINS);
    if (!mt_piece_survey(piece, &survey, bins, error))
        return FALSE;
    int top = GLOBALTONEMAP_BINS - 1;
    while (top > 0 && bins[top].count == 0)
        top--;
    const float brightest =
        mt_bits_float((2 * (GLOBALTONEMAP_FIRST_BIN + top) + 1) << (GLOBALTONEMAP_BIN_SHIFT - 1));
    d->args = drago_for(&d->p, brightest);
    mt_piece_log(piece, MT_LOG_PIPE, "the greatest lightness is %.1f", 100 * brightest);
    return TRUE;
}

static void gather_grid(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_bilateral_gather(tile, target, &d->detail, mt_tile_picture(tile));
}

MT_DEFINE_HOOKS(gather, gather_grid)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return (d->p.operator!= DRAGO || find_brightest(piece, error)) &&
           mt_bilateral_analyse(piece, &d->detail, gather, gather_cl, error);
}

/* ---- Mapping ---- */

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->p.operator== REINHARD)
        MT_RUN(target, tile, globaltonemap_reinhard, &d->args, tile->in, tile->out);
    else if (d->p.operator== FILMIC)
        MT_RUN(target, tile, globaltonemap_filmic, &d->args, tile->in, tile->out);
    else
        MT_RUN(target, tile, globaltonemap_drago, &d->args, tile->in, tile->out);
    if (d->p.detail == 0)
        return;
    const mt_io io = mt_tile_io(tile, mt_tile_scratch(tile, tile->out.rect, 1));
    mt_bilateral_run(tile, target, &d->detail, mt_tile_picture(tile), io.aux);
    MT_RUN(target, tile, globaltonemap_add_detail, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "globaltonemap.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
