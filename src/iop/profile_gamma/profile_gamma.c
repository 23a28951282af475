/* A curve for each channel, for input profiles that do not expect linear values. */
#include "metol/iop.h"
#include "metol/response.h"
#include "metol/spline.h"

#include "costs.h"
#include "params.h"
#include "profile_gamma.h"

typedef struct {
    mt_image curve;
} data;

static double logarithm(const void *block, double level)
{
    const params *p = block;
    const double least = 0x1p-16, stops = log2(MAX(100 * level / p->grey_point, least));
    return MAX((stops - p->shadows_range) / p->dynamic_range, least);
}

/* A line from black to the knee, and then a shifted power that meets it smoothly and keeps white.
 */
static double gamma_with_toe(const void *block, double level)
{
    const params *p = block;
    const double knee = p->linear, x = mt_sixteen_bits(level);
    if (p->gamma == 1 || knee >= 1)
        return x;
    const double power = p->gamma * (1 - knee) / (1 - p->gamma * knee), shift = knee * (power - 1);
    const double curved = pow((MAX(x, knee) + shift) / (1 + shift), power);
    return x < knee ? curved * x / knee : curved;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->curve = mt_response_table(piece, 1);
    if (p->mode == LOGARITHM)
        mt_response_fill(d->curve, 0, logarithm, p);
    else
        mt_curve_tabulate(d->curve, 0, gamma_with_toe, p, 1);
    return TRUE;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->curve));
    MT_RUN(target, tile, profile_gamma, &(int){0}, io.out.rect, io);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "profile_gamma.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
