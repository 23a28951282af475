/* Profiled denoising: noise is made equally strong everywhere, and then removed by wavelets or by
 * non-local means. */
#include "metol/filters/nlmeans.h"
#include "metol/iop.h"

#include "bands.h"
#include "costs.h"
#include "noise_level.h"
#include "params.h"

typedef struct {
    band_filter bands; /* its stabiliser serves both methods */
    mt_nlmeans patches;
    gboolean by_wavelets;
} data;

static void commit_patches(mt_nlmeans *filter, mt_piece *piece, const params *p)
{
    const float zoom = (float)MIN(piece->in.scale, 1), centre = p->central_pixel_weight * zoom;
    const int size = 2 * (int)ceilf(p->radius * zoom) + 1;
    const float area = (float)(size * size);
    const float sharpness = p->fix_anscombe_and_nlmeans_norm ? 0.045f / area : 0.015f / (float)size;
    *filter = (mt_nlmeans){{size, centre * area, sharpness / (1 + centre), 2},
                           MT_NLMEANS_PLAIN,
                           2 * (int)p->nbhood + 1,
                           zoom,
                           p->scattering,
                           .is_rough = TRUE};
    mt_nlmeans_commit(filter, piece);
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error)
{
    params p = *(const params *)block;
    data *d = piece->data;
    if (p.mode == VARIANCE) { /* a meter in darktable's window */
        piece->footprint = MT_FOOTPRINT_NONE;
        return TRUE;
    }
    if (p.a[0] == AUTOMATIC_PROFILE) {
        noise_level level;
        if (!noise_level_look_up(piece->photo, p.compensate_hilite_pres, &level, error))
            return FALSE;
        mt_piece_log(piece, MT_LOG_PIPE, "noise of %.3g x + %.3g, from %s", level.a, level.b,
                     level.source);
        set_profile(&p, level);
    }
    if (!(p.a[1] >= 1e-12f && p.a[1] <= 1 && fabsf(p.b[1]) <= 1)) {
        g_set_error(error, MT_ERROR, MT_ERROR_USAGE, "a = %g and b = %g are no noise profile",
                    p.a[1], p.b[1]);
        return FALSE;
    }
    if (p.mode == NLMEANS_AUTO || p.mode == WAVELETS_AUTO)
        suit_to_noise(&p, p.a[1] * p.overshooting);

    d->by_wavelets = p.mode == WAVELETS || p.mode == WAVELETS_AUTO;
    d->bands.stabiliser = stabiliser_for(&p, &piece->in, d->by_wavelets);
    if (d->by_wavelets)
        return bands_commit(&d->bands, piece, &p, error);
    piece->surveys = 0;
    commit_patches(&d->patches, piece, &p);
    return TRUE;
}

static gboolean analyse(mt_piece *piece, GError **error)
{
    return !((const data *)piece->data)->by_wavelets || bands_analyse(piece, error);
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    return ((const data *)piece->data)->by_wavelets ? mt_halo_within_picture(piece, out)
                                                    : mt_rect_grow(out, piece->halo, piece->halo);
}

static void denoise(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->by_wavelets) {
        bands_run(tile, target, &d->bands);
        return;
    }
    const mt_image pixels = mt_tile_scratch(tile, tile->in.rect, 3);
    stabilise(tile, target, &d->bands.stabiliser, tile->in, pixels);
    mt_nlmeans_run(tile, target, &d->patches, pixels, tile->out);
    restore(tile, target, &d->bands.stabiliser, tile->out, tile->out);
}

MT_DEFINE_HOOKS(process, denoise)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "denoiseprofile.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .modify_roi_in = modify_roi_in,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
