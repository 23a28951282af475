/* Colour transfer, the forerunner of colour mapping. It measures this picture anew for each render.
 *
 * darktable measures a buffer of L, a, b and 0 as if its pixels had three numbers. So it sees only
 * the upper three quarters, and takes each channel in turn for the lightness. The stored statistics
 * were measured in the same way, and the two errors partly cancel. */
#include <string.h>

#include "metol/iop.h"

#include "clusters.h"
#include "colortransfer.h"
#include "costs.h"
#include "params.h"

G_STATIC_ASSERT((int)COLORTRANSFER_CLUSTERS == (int)MOST_CLUSTERS);
G_STATIC_ASSERT((int)COLORTRANSFER_BINS == (int)RANKS);

enum {
    MOST_SAMPLES = 1 << 17
};

typedef struct {
    params p;
    colortransfer_args args;
    colortransfer_survey survey;
    mt_image samples, matched;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    data *d = piece->data;
    d->p = *(const params *)block;
    if (d->p.flag != APPLY) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    while (((gint64)piece->in.width * piece->in.height) >> (2 * d->survey.shift) > MOST_SAMPLES)
        d->survey.shift++;
    d->samples =
        mt_piece_table(piece, mt_rect_reduce(mt_signal_frame(&piece->in), d->survey.shift), 3);
    d->matched = mt_piece_table(piece, (mt_rect){0, 0, RANKS, 1}, 1);
    return TRUE;
}

/* ---- Analysis ---- */

static void measure_tile(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io votes = {tile->in, mt_tile_scratch(tile, tile->out.rect, 1)};
    MT_RUN(target, tile, colortransfer_vote, &d->survey, votes.out.rect, votes);
    mt_tile_tally(tile, votes.out);
    const mt_rect grid = mt_rect_reduce(tile->out.rect, d->survey.shift);
    if (mt_rect_is_empty(grid))
        return;
    const mt_io samples = {tile->in, mt_tile_scratch(tile, grid, 3)};
    MT_RUN(target, tile, colortransfer_sample, &d->survey, grid, samples);
    mt_tile_deposit(tile, samples.out, d->samples);
}

MT_DEFINE_HOOKS(measure, measure_tile)

/* For every three votes, darktable also reads a 0. */
static void match_lightness(const data *d, const mt_tally *histogram)
{
    const double votes = (double)d->survey.area.width * d->survey.area.height;
    double seen = votes / 3;
    for (int i = 0; i < RANKS; i++) {
        seen += (double)histogram[i].count;
        const int rank = MIN((int)(RANKS * 0.75 * seen / votes), RANKS - 1);
        mt_set(d->matched, 0, i, 0, mt_clamp(d->p.hist[rank], 0, 100));
    }
}

/* What darktable takes for pairs of a* and b*. */
static GArray *misread_colours(const data *d)
{
    GArray *colours = g_array_new(FALSE, FALSE, sizeof(mt_vec2));
    const mt_rect grid = mt_rect_reduce(d->survey.area, d->survey.shift);
    MT_FOR_EACH_ROW (grid, y)
        for (int x = grid.x; x < grid.x + grid.width; x++) {
            const mt_rgb p = mt_rgb_at(d->samples, x, y);
            const mt_vec2 pairs[] = {{p.g, p.b}, {p.r, p.g}, {0, p.r}, {p.b, 0}};
            g_array_append_vals(colours, pairs, G_N_ELEMENTS(pairs));
        }
    return colours;
}

/* Each cluster takes the mean and the spread of the other picture's nearest one. */
static void match_colours(data *d)
{
    g_autoptr(GArray) colours = misread_colours(d);
    const clusters own = find_clusters((const mt_vec2 *)colours->data, colours->len, d->p.n);
    clusters other = {d->p.n};
    memcpy(other.means, d->p.mean, sizeof other.means);
    memcpy(other.deviations, d->p.var, sizeof other.deviations);
    for (int k = 0; k < MOST_CLUSTERS; k++) {
        const int index = k % own.count, partner = nearest_cluster(&other, own.means[index]);
        const mt_vec2 from = own.deviations[index], to = other.deviations[partner];
        d->args.clusters[k] = (colortransfer_cluster){
            .from = own.means[index],
            .to = other.means[partner],
            .gain = {from.x > 0 ? to.x / from.x : 0, from.y > 0 ? to.y / from.y : 0},
            .weight = k < own.count ? 1 : 0,
        };
    }
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    data *d = piece->data;
    d->survey.area = piece->exported;
    d->survey.area.height -= piece->exported.height / 4;
    const mt_survey survey = {
        .process = measure, .process_cl = measure_cl, .bins = RANKS, .area = d->survey.area};
    g_autofree mt_tally *histogram = g_new(mt_tally, RANKS);
    if (!mt_piece_survey(piece, &survey, histogram, error))
        return FALSE;
    match_lightness(d, histogram);
    match_colours(d);
    return TRUE;
}

/* ---- The transfer ---- */

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->matched));
    MT_RUN(target, tile, colortransfer, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colortransfer.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
