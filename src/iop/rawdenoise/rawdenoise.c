/* Raw denoise; rawdenoise.h explains it. */
#include "metol/iop.h"
#include "metol/spline.h"

#include "costs.h"
#include "params.h"
#include "rawdenoise.h"

typedef struct {
    float thresholds[BANDS][3];
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    /* The deviation of unit white noise in each band. */
    static const float noise[BANDS] = {0.8002f, 0.2735f, 0.1202f, 0.0585f, 0.0291f};
    const params *p = block;
    data *d = piece->data;
    float forces[CURVES][BANDS];
    for (int i = 0; i < CURVES; i++)
        if (!mt_spline_bands(&p->x[i * BANDS], &p->y[i * BANDS], BANDS, forces[i], error))
            return FALSE;
    for (int band = 0; band < BANDS; band++)
        for (int c = 0; c < 3; c++) {
            const float force = 4 * forces[0][BANDS - 1 - band] * forces[c + 1][BANDS - 1 - band];
            d->thresholds[band][c] = p->threshold * noise[band] * mt_square(force * force);
        }
    const int reach = (1 << BANDS) - 1;
    piece->footprint = p->threshold > 0 ? MT_FOOTPRINT_LOCAL : MT_FOOTPRINT_NONE;
    piece->halo = piece->in.cfa.period == 2 ? 2 * reach : reach + 1;
    return TRUE;
}

/* `roots` has the blurred ones in `out`, and the cleaned ones in `aux`. */
static void shrink_bands(mt_tile *tile, mt_target target, rawdenoise_args args, mt_io roots)
{
    const data *d = tile->piece->data;
    const gboolean is_bayer = args.cfa.period == 2;
    const mt_io down = {roots.out, mt_tile_scratch(tile, roots.out.rect, 1)};
    const mt_io across = {down.out, roots.out, roots.aux};
    mt_rect area = roots.out.rect;
    for (int band = 0; band < BANDS; band++) {
        const float *thresholds = d->thresholds[band];
        args.spacing = (is_bayer ? 2 : 1) << band;
        args.thresholds = is_bayer ? mt_rgb_from(thresholds) : mt_grey(thresholds[args.colour]);
        area = mt_rect_grow(area, 0, -args.spacing);
        MT_RUN(target, tile, rawdenoise_down, &args, area, down);
        area = mt_rect_grow(area, -args.spacing, 0);
        MT_RUN(target, tile, rawdenoise_across, &args, area, across);
    }
    mt_tile_release(tile, down.out);
}

/* Taps two pixels apart keep Bayer's four sites separate, so they need no planes of their own. */
static void run(mt_tile *tile, mt_target target)
{
    rawdenoise_args args = {tile->piece->in.cfa};
    const int rim = args.cfa.period == 2 ? 0 : 1;
    const mt_rect area = mt_rect_grow(tile->in.rect, -rim, -rim);
    const mt_io roots = {tile->in, mt_tile_scratch(tile, area, 1), mt_tile_scratch(tile, area, 1)};
    const mt_io result = mt_tile_io(tile, roots.aux);
    for (args.colour = 0; args.colour < (rim ? 3 : 1); args.colour++) {
        if (args.cfa.period == 2)
            MT_RUN(target, tile, rawdenoise_roots, &args, area, roots);
        else if (args.colour == 1)
            MT_RUN(target, tile, rawdenoise_green_roots, &args, area, roots);
        else
            MT_RUN(target, tile, rawdenoise_sparse_roots, &args, area, roots);
        shrink_bands(tile, target, args, roots);
        if (args.colour == 0)
            MT_RUN(target, tile, rawdenoise_square, &args, result.out.rect, result);
        else
            MT_RUN(target, tile, rawdenoise_square_colour, &args, result.out.rect, result);
    }
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "rawdenoise.cl",
    .input = MT_INPUT_MOSAIC,
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
