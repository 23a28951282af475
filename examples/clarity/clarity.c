/* Local contrast: the difference between the lightness and its blur is added once more, by a share
 * that a curve gives for each tone. docs/plugin-tutorial.md walks through it. */
#include <metol/filters/blur.h>
#include <metol/filters/planes.h>
#include <metol/iop.h>

#include "clarity.h"
#include "params.h"

enum {
    CURVE_SAMPLES = 257
};

typedef struct {
    clarity_args args;
    mt_blur blur;
    mt_image curve;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    const params *p = block;
    mt_spline spline;
    if (!mt_spline_of_field(&spline, p->curve, &p->curve_nodes, &p->curve_type, 0, error))
        return FALSE;

    data *d = piece->data;
    d->args = (clarity_args){.amount = p->amount, .mean = CLARITY_WHITE / 2};
    d->blur = mt_blur_gaussian(p->radius * piece->in.scale);
    d->curve = mt_piece_table(piece, (mt_rect){.width = CURVE_SAMPLES, .height = 1}, 1);
    for (int i = 0; i < CURVE_SAMPLES; i++)
        mt_set(d->curve, 0, i, 0, (float)mt_spline_at(&spline, i / (CURVE_SAMPLES - 1.0)));

    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = d->blur.halo;
    return TRUE;
}

static void vote(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image votes = mt_tile_scratch(tile, tile->out.rect, 2);
    MT_RUN(target, tile, clarity_vote, &d->args, votes.rect, (mt_io){.in = tile->in, .out = votes});
    mt_tile_tally(tile, votes);
}

MT_DEFINE_HOOKS(survey_tile, vote)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const mt_survey survey = {.process = survey_tile, .process_cl = survey_tile_cl, .bins = 1};
    mt_tally all = {0};
    if (!mt_piece_survey(piece, &survey, &all, error))
        return FALSE;
    data *d = piece->data;
    const double mean = (double)all.sum / MT_TALLY_ONE / (double)all.count;
    d->args.mean = mt_clamp((float)mean, 1, CLARITY_WHITE - 1);
    mt_piece_log(piece, MT_LOG_PIPE, "the mean lightness is %.1f", d->args.mean);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    /* Clamping also keeps one NaN from spreading over the whole blur. */
    const mt_image lightness = mt_tile_scratch(tile, mt_tile_picture(tile).rect, 1);
    mt_limit(tile, target, tile->in, lightness, 0, CLARITY_WHITE);
    mt_blur_run(tile, target, &d->blur, lightness, mt_image_planes(tile->out, 0, 1));
    MT_RUN(target, tile, clarity_boost, &d->args, tile->out.rect,
           mt_tile_io(tile, mt_tile_table(tile, d->curve)));
    mt_copy(tile, target, mt_image_planes(tile->in, 1, 2), mt_image_planes(tile->out, 1, 2), 1);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "clarity.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .modify_roi_in = mt_halo_within_picture,
    .process = process,
    .process_cl = process_cl,
};
