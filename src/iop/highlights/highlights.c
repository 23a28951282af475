/* Highlight reconstruction: its parameters, and the choice of a method. */
#include "metol/forecast.h"
#include "metol/iop.h"

#include "costs.h"
#include "method.h"
#include "params.h"

/* Sensors bend a little below saturation, so inpainting starts earlier. */
#define INPAINTING_MARGIN 0.987f
#define LAPLACIAN_MARGIN 0.995f

/* Clipping and LCh cut all colours where the first saturates. */
static void commit_cut(mt_piece *piece, const params *p, gboolean blends)
{
    highlights_data *d = piece->data;
    const mt_signal *in = &piece->in;
    const mt_rgb white = mt_rgb_max(mt_rgb_from(in->white), 1);
    float clip[3];
    for (int c = 0; c < 3; c++) {
        clip[c] = p->clip * mt_least(white) / (in->cfa.period && !blends ? in->late_balance[c] : 1);
        piece->out.white[c] = in->cfa.period ? mt_greatest(white) : mt_least(white);
    }
    d->method = blends ? lch_process : clip_process;
    piece->surveys = 0;
    d->args.clip = mt_rgb_from(clip);
    d->args.least = -G_MAXFLOAT;
    piece->halo = blends ? (in->cfa.period == 2 ? 1 : 2) : 0;
}

static void commit_opposed(mt_piece *piece, const params *p)
{
    highlights_data *d = piece->data;
    d->method = opposed_process;
    d->args.clip = mt_scale(mt_rgb_from(piece->in.balance), INPAINTING_MARGIN * p->clip);
    piece->halo = piece->in.cfa.period ? 1 : 0;
}

static void commit_segments(mt_piece *piece, const params *p)
{
    highlights_data *d = piece->data;
    const mt_cfa *cfa = &piece->in.cfa;
    const mt_rgb balance = mt_rgb_from(piece->in.balance);
    commit_opposed(piece, p);
    d->method = segments_process;
    piece->surveys = 2;
    d->segments = (segments_data){
        .args = {.clip = mt_scale(balance, mt_max(INPAINTING_MARGIN * p->clip, 0.1f)),
                 .weights = mt_scale(balance, 1.0f / 3),
                 .column = cfa->period == 2 && mt_cfa_colour(cfa, 0, 0) == 1 ? 1 : 2},
        .combine = (int)p->combine,
        .candidating = p->candidating,
        .rebuild = {p->recovery, p->strength, p->noise_level},
    };
    /* For each cell, four floats stay, and up to ten more are needed to find them. */
    const double plane =
        (double)sizeof(float) * piece->in.width * piece->in.height / SEGMENTS_CELL / SEGMENTS_CELL;
    mt_piece_forecast(piece, (mt_forecast){.table_bytes = 4 * plane});
    piece->analysis_bytes = 10 * plane;
}

static void commit_colour_ratios(mt_piece *piece, const params *p)
{
    highlights_data *d = piece->data;
    const mt_rgb white = mt_rgb_from(piece->in.white);
    d->method = colour_ratios_process;
    d->args.clip = mt_scale(white, INPAINTING_MARGIN * p->clip);
    piece->surveys = 0;
    for (int c = 0; c < 3; c++)
        piece->out.white[c] = mt_max(mt_greatest(white), 1);
}

static void commit_laplacian(mt_piece *piece, const params *p)
{
    highlights_data *d = piece->data;
    d->method = laplacian_process;
    d->args.clip = mt_scale(mt_rgb_from(piece->in.white), LAPLACIAN_MARGIN * p->clip);
    laplacian_commit(piece, (laplacian_data){.iterations = CLAMP(p->iterations, 0, MOST_ITERATIONS),
                                             .scales = CLAMP(p->scales, 3, MOST_SCALES) - 2,
                                             .noise = p->noise_level,
                                             .flattening = mt_clamp(p->solid_color, 0, 1)});
}

/* Without a mosaic there are only clipping and inpaint opposed, which needs a raw's colours. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const mt_signal *in = &piece->in;
    highlights_data *d = piece->data;
    d->args = (highlights_args){in->cfa, .balance = mt_rgb_from(in->late_balance),
                                .width = in->width, .height = in->height};
    if (p->mode == CLIP || piece->photo->is_picture || (in->planes == 1 && !in->cfa.period))
        commit_cut(piece, p, FALSE);
    else if (p->mode == OPPOSED || !in->cfa.period)
        commit_opposed(piece, p);
    else if (p->mode == LCH)
        commit_cut(piece, p, TRUE);
    else if (p->mode == INPAINT)
        commit_colour_ratios(piece, p);
    else if (p->mode == LAPLACIAN)
        commit_laplacian(piece, p);
    else
        commit_segments(piece, p);
    piece->footprint = d->method == colour_ratios_process ? MT_FOOTPRINT_WHOLE
                       : piece->halo                      ? MT_FOOTPRINT_LOCAL
                                                          : MT_FOOTPRINT_POINT;
    mask_commit(piece, p->clip);
    return TRUE;
}

static gboolean analyse_for_method(mt_piece *piece, GError **error)
{
    const highlights_data *d = piece->data;
    if (d->method == segments_process)
        return segments_analyse(piece, error);
    if (d->method == laplacian_process)
        return laplacian_analyse(piece, error);
    return d->method != opposed_process || opposed_analyse(piece, error);
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    return analyse_for_method(piece, error) && mask_analyse(piece, error);
}

static void process(mt_tile *tile)
{
    ((const highlights_data *)tile->piece->data)->method(tile, MT_ON_CPU);
}

static void process_cl(mt_tile *tile)
{
    ((const highlights_data *)tile->piece->data)->method(tile, MT_ON_DEVICE);
}

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "highlights.cl",
    .input = MT_INPUT_ANY,
    .data_size = sizeof(highlights_data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
