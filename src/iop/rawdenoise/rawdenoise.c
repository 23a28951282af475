/* Raw denoise; rawdenoise.h explains it. */
#include "metol/iop.h"
#include "metol/spline.h"

#include "rawdenoise.h"

enum {
    BANDS = 5,
    CURVES = 4, /* for all colours, and for each */
};

/* The curves run from the coarsest band to the finest. */
typedef struct {
    float threshold;
    float x[CURVES * BANDS], y[CURVES * BANDS];
} params;

static const mt_param fields[] = {
    {MT_FIELD(params, threshold), "noise threshold", NULL, {0.01}, {0, 1}, {0, 0.1}},
    {MT_FIELD(params, x), "places of the curves' nodes", .range = {0, 1}},
    {MT_FIELD(params, y), "strength by band: all, R, G, B", .range = {0, 1},
     .flags = MT_PARAM_UNCHECKED},
    {0},
};

typedef struct {
    float thresholds[BANDS][3];
} data;

static gboolean init_params(const mt_photo *photo G_GNUC_UNUSED, gboolean automatic G_GNUC_UNUSED,
                            void *block)
{
    params *p = block;
    for (int i = 0; i < CURVES * BANDS; i++) {
        p->x[i] = (float)(i % BANDS) / (BANDS - 1);
        p->y[i] = 0.5f;
    }
    return TRUE;
}

static void lift_v1(const mt_photo *photo, const void *old, void *next)
{
    ((params *)next)->threshold = *(const float *)old;
    init_params(photo, FALSE, next);
}

static const mt_legacy_step legacy_params[] = {{1, sizeof(float), lift_v1}, {0}};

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
    piece->scratch_planes = 3;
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
    MT_IOP_ABI,
    {"rawdenoise", "raw denoise",
     "Smooths the sensor's noise before demosaicing spreads it. It needs no noise profile, and "
     "costs more detail than a profiled denoiser.",
     2, sizeof(params), fields},
    .program = "rawdenoise.cl",
    .input = MT_INPUT_MOSAIC,
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = legacy_params,
    .commit_params = commit_params,
    .process = process,
    .process_cl = process_cl,
};
