/* Colour mapping: lightness is matched by its histogram, and each cluster of colours takes the mean
 * and the spread of another, after Reinhard, Ashikhmin, Gooch and Shirley (2001). */
#include "metol/filters/bilateral.h"
#include "metol/iop.h"

#include "colormapping.h"
#include "costs.h"
#include "params.h"

G_STATIC_ASSERT((int)COLORMAPPING_CLUSTERS == (int)MOST_CLUSTERS);

typedef struct {
    colormapping_args args;
    mt_image matched;
    gboolean is_smoothed;
    mt_bilateral smoothing;
} data;

static mt_vec2 pair_at(const float *values, int cluster)
{
    return mt_vec2_of(values[2 * cluster], values[2 * cluster + 1]);
}

/* The source's cluster that is most like one of the target's, in colour or in its share. */
static int partner_of(const params *p, int cluster)
{
    const mt_vec2 own = pair_at(p->target_mean, cluster);
    int partner = 0;
    float least = G_MAXFLOAT;
    for (int k = 0; k < p->n; k++) {
        const mt_vec2 other = pair_at(p->source_mean, k);
        const float in_colour = mt_square(other.x - own.x) + mt_square(other.y - own.y);
        const float in_share = mt_square(100 * (p->source_weight[k] - p->target_weight[cluster]));
        const float distance = (1 - p->dominance / 100) * in_colour + p->dominance / 100 * in_share;
        if (distance < least) {
            least = distance;
            partner = k;
        }
    }
    return partner;
}

static colormapping_cluster cluster_of(const params *p, int cluster)
{
    const int partner = partner_of(p, cluster);
    const mt_vec2 from = pair_at(p->target_var, cluster), to = pair_at(p->source_var, partner);
    return (colormapping_cluster){
        .from = pair_at(p->target_mean, cluster),
        .to = pair_at(p->source_mean, partner),
        .gain = {from.x > 0 ? to.x / from.x : 0, from.y > 0 ? to.y / from.y : 0},
        .weight = 1,
    };
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    piece->surveys = 0;
    if ((p->flag & HAS_BOTH) != HAS_BOTH) {
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    for (int k = 0; k < p->n; k++)
        d->args.clusters[k] = cluster_of(p, k);
    d->args.half_share = p->equalization / 200;
    d->matched = mt_piece_table(piece, (mt_rect){0, 0, RANKS, 1}, 1);
    for (int i = 0; i < RANKS; i++)
        mt_set(d->matched, 0, i, 0, p->source_ihist[CLAMP(p->target_hist[i], 0, RANKS - 1)]);
    /* Matching can make noise much stronger, so the change of lightness is smoothed. */
    d->is_smoothed = p->equalization / 100 > 0.001f;
    if (d->is_smoothed)
        d->smoothing = mt_bilateral_commit(piece, 50 * (float)piece->in.scale, 8, -1);
    return TRUE;
}

static mt_image change_of_lightness(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, mt_tile_picture(tile).rect, 1),
                      mt_tile_table(tile, d->matched)};
    MT_RUN(target, tile, colormapping_change, &d->args, io.out.rect, io);
    return io.out;
}

static void gather_grid(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_bilateral_gather(tile, target, &d->smoothing, change_of_lightness(tile, target));
}

MT_DEFINE_HOOKS(gather, gather_grid)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    return mt_bilateral_analyse(piece, &d->smoothing, gather, gather_cl, error);
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image change = change_of_lightness(tile, target);
    const mt_io io = mt_tile_io(tile, mt_image_crop(change, tile->out.rect));
    if (d->is_smoothed)
        mt_bilateral_run(tile, target, &d->smoothing, change, io.aux);
    MT_RUN(target, tile, colormapping_apply, &d->args, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "colormapping.cl",
    .input = MT_INPUT_LAB,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
