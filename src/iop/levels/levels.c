/* Levels: a black point, a white point and a power between them, for lightness. */
#include "metol/error.h"
#include "metol/iop.h"
#include "metol/response.h"

#include "costs.h"
#include "levels.h"
#include "params.h"

enum {
    BINS = 16384
};

typedef struct {
    levels_args args;
    params p;
    mt_image curve;
} data;

static levels_args between(float black, float white)
{
    return (levels_args){black, 1 / MAX(white - black, 1e-6f)};
}

static double bent(const void *power, double level)
{
    return 100 * pow(mt_sixteen_bits(level), *(const double *)power);
}

/* The power is 1 with the grey half way, and 10 with the grey at the white. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    const float black = p->levels[0], white = p->levels[2];
    if (p->mode == MANUAL && !(black < white))
        return mt_fail(error, MT_ERROR_INPUT, "the black %g is not below the white %g", black,
                       white);
    const double grey =
        p->mode == MANUAL ? (p->levels[1] - black) / (white - black) : p->gray / 100;
    data *d = piece->data;
    *d = (data){between(black, white), *p, mt_response_table(piece, 1)};
    mt_response_fill(d->curve, 0, bent, &(double){pow(10, 2 * grey - 1)});
    piece->surveys = p->mode == AUTOMATIC;
    return TRUE;
}

static void count_lightness(mt_tile *tile, mt_target target)
{
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, 1)};
    MT_RUN(target, tile, levels_vote, &(float){BINS - 1}, io.out.rect, io);
    mt_tile_tally(tile, io.out);
}

MT_DEFINE_HOOKS(count, count_lightness)

static float percentile(const mt_tally *histogram, mt_rect area, float percent)
{
    const float wanted = (float)((double)area.width * area.height) * percent / 100;
    int bin = 0;
    for (gint64 seen = histogram[0].count; (float)seen < wanted && bin < BINS - 1;)
        seen += histogram[++bin].count;
    return (float)bin / (BINS - 1);
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    if (d->p.mode == MANUAL)
        return TRUE;
    const mt_survey survey = {
        .process = count, .process_cl = count_cl, .bins = BINS, .area = piece->exported};
    g_autofree mt_tally *histogram = g_new(mt_tally, BINS);
    if (!mt_piece_survey(piece, &survey, histogram, error))
        return FALSE;
    const float black = percentile(histogram, survey.area, d->p.black);
    const float white = percentile(histogram, survey.area, d->p.white);
    d->args = between(black, white);
    mt_piece_log(piece, MT_LOG_PIPE, "black is %.4f and white %.4f", black, white);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curve));
    MT_RUN(target, tile, levels, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "levels.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
