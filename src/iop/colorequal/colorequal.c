/* Colour equaliser: its parameters and its curves. colorequal.h explains it. */
#include "metol/gamut.h"
#include "metol/iop.h"
#include "metol/linear.h"
#include "metol/profile.h"

#include "costs.h"
#include "filters.h"
#include "params.h"

/* A periodic radial basis function, over a distance in turns. */
static double basis(double distance, double sharpness)
{
    double sum = 0;
    for (int harmonic = 0; harmonic < 3 * sqrt(sharpness); harmonic++)
        sum += exp(-harmonic * harmonic / sharpness) * cos(2 * G_PI * harmonic * distance);
    return exp(sum);
}

/* Fills a plane with the curve through the nodes, of which the first lies at the hue `red`. */
static void tabulate(mt_image table, int plane, const float nodes[NODES], double red,
                     double sharpness, double unit, double least)
{
    double matrix[NODES * NODES], weights[NODES];
    for (int i = 0; i < NODES; i++) {
        weights[i] = unit * nodes[i];
        for (int j = 0; j < NODES; j++)
            matrix[i * NODES + j] = basis((double)(i - j) / NODES, sharpness);
    }
    mt_solve(NODES, matrix, weights);
    for (int x = 0; x < table.rect.width; x++) {
        double sum = 0;
        for (int i = 0; i < NODES; i++)
            sum += weights[i] *
                   basis(x / (table.rect.width - 1.0) - red - (double)i / NODES, sharpness);
        mt_set(table, plane, x, 0, (float)MAX(sum, least));
    }
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    const curves c = {*p};
    data *d = piece->data;
    const double red = (20 + p->hue_shift) / 360;
    d->curves = mt_piece_table(piece, (mt_rect){0, 0, 257, 1}, 3);
    tabulate(d->curves, 0, c.hue, red, G_PI / p->smoothing_hue, 1.0 / 360, -INFINITY);
    tabulate(d->curves, 1, c.saturation, red, G_PI, 1, 0);
    tabulate(d->curves, 2, c.brightness, red, G_PI, 1, 0);

    float brightest = 1;
    for (int i = 0; i < NODES; i++)
        brightest = mt_max(c.brightness[i], brightest);
    const mt_matrix work = mt_signal_to_xyz(&piece->in);
    const float threshold = 7.5f * mt_square(p->threshold) - 0.015f;
    d->gamut = mt_gamut_in_ucs(piece, work);
    d->args = (equal_args){
        mt_matrix_to_float(mt_matrix_for_d65(work)),
        mt_matrix_to_float(mt_matrix_inverse(mt_matrix_for_d65(work))),
        .white = mt_ucs_lightness(exp2f(p->white_level)),
        .steepness = 30 + 20 * p->contrast,
        .saturate_from = threshold,
        .brighten_from = threshold + 0.01f * brightest * mt_min(sqrtf(p->param_size), 5),
        .edge_gain = 4 * sqrtf(brightest) * mt_square((float)piece->in.scale),
    };
    if (p->use_filter)
        filters_commit(piece, p->chroma_size, p->param_size);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {find_changes(tile, target), tile->out, mt_tile_table(tile, d->gamut)};
    MT_RUN(target, tile, equal_change, &d->args, io.out.rect, io);
    MT_RUN(target, tile, equal_leave, &d->args, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colorequal.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
