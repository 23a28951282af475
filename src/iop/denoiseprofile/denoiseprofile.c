/* Profiled denoising: noise is made equally strong everywhere, and then removed by wavelets or by
 * non-local means. */
#include "metol/filters/nlmeans.h"
#include "metol/iop.h"

#include "bands.h"
#include "noise_level.h"

static const mt_choice modes[] = {{"nlmeans", NLMEANS},   {"nlmeans_auto", NLMEANS_AUTO},
                                  {"wavelets", WAVELETS}, {"wavelets_auto", WAVELETS_AUTO},
                                  {"variance", VARIANCE}, {0}};
static const mt_choice colour_modes[] = {{"rgb", IN_RGB}, {"y0u0v0", IN_YUV}, {0}};

static const mt_param fields[] = {
    {MT_FIELD(params, radius),
     "patch radius",
     "px",
     {1},
     {0, 12},
     {0, 4},
     .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, nbhood),
     "search radius",
     "px",
     {7},
     {0, 30},
     {1, 10},
     .flags = MT_PARAM_COSTLY},
    {MT_FIELD(params, strength), "strength", NULL, {1}, {0.0001, 1000}, {0.1, 4}},
    {MT_FIELD(params, shadows), "preserve shadows", NULL, {1}, {0, 1.8}},
    {MT_FIELD(params, bias), "bias correction", .range = {-1000, 100}, .slider = {-10, 10}},
    {MT_FIELD(params, scattering), "scattering", .range = {0, 20}, .slider = {0, 1}},
    {MT_FIELD(params, central_pixel_weight), "central pixel weight", NULL, {0.1}, {0, 10}, {0, 1}},
    {MT_FIELD(params, overshooting),
     "adjust the automatic settings",
     NULL,
     {1},
     {0.001, 1000},
     {0.1, 4}},
    {MT_FIELD(params, a),
     "shot noise (-1 first: look it up)",
     NULL,
     {1e-4, 1e-4, 1e-4},
     {-1, 1},
     {1e-6, 0.002},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, b), "read noise", .range = {-1, 1}, .slider = {0, 1e-5},
     .flags = MT_PARAM_UNCHECKED},
    {MT_FIELD(params, mode), "mode", .initial = {WAVELETS}, .choices = modes},
    {MT_FIELD(params, x), "places of the bands", .range = {0, 1}},
    {MT_FIELD(params, y), "force by band: all, R, G, B, Y0, U0V0", .range = {0, 1}},
    {MT_FIELD(params, wb_adaptive_anscombe), "adapt to the white balance", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, fix_anscombe_and_nlmeans_norm), "corrected scaling", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, use_new_vst), "adjustable transform", .initial = {TRUE},
     .flags = MT_PARAM_SWITCH},
    {MT_FIELD(params, wavelet_color_mode), "colour mode", .initial = {IN_YUV},
     .choices = colour_modes},
    {MT_FIELD(params, compensate_hilite_pres), "allow for the camera's highlight preservation",
     .initial = {TRUE}, .flags = MT_PARAM_SWITCH},
    {0},
};

typedef struct {
    band_filter bands; /* its stabiliser serves both methods */
    mt_nlmeans patches;
    gboolean by_wavelets;
} data;

static void set_profile(params *p, noise_level level)
{
    for (int c = 0; c < 3; c++) {
        p->a[c] = (float)level.a;
        p->b[c] = (float)level.b;
    }
}

/* darktable's rules of thumb. */
static void suit_to_noise(params *p, float a)
{
    p->radius = floorf(MIN(1 + a * 15000 + a * a * 300000, 8));
    p->scattering = MIN(3000 * a, 1);
    p->shadows = CLAMP(0.1f - 0.1f * logf(a), 0.7f, 1.8f);
    p->bias = -MAX(5 + 0.5f * logf(a), 0);
}

/* Only where the user switches the module on may the noise be estimated. It is then stored as
 * numbers, so that darktable gives the same picture. */
static gboolean init_params(const mt_photo *photo, gboolean automatic, void *block)
{
    params *p = block;
    flatten_curves(p->x, p->y, CURVES, BANDS);
    p->compensate_hilite_pres = photo->highlight_guard >= 1;
    noise_level level;
    gboolean is_known = TRUE;
    if (automatic)
        is_known = noise_level_look_up(photo, p->compensate_hilite_pres, &level, NULL);
    else
        level = noise_level_find(photo, p->compensate_hilite_pres);
    set_profile(p, level);
    suit_to_noise(p, p->a[1]);
    if (!is_known)
        p->a[0] = AUTOMATIC_PROFILE; /* for commit_params() to refuse */
    return TRUE;
}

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
    piece->scratch_planes = 3;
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
    MT_IOP_ABI,
    {"denoiseprofile", "denoise (profiled)",
     "Removes the noise that the sensor is known to make at each level. Wavelets are faster and "
     "clear blotches of colour; non-local means keep edges cleaner.",
     12, sizeof(params), fields},
    .program = "denoiseprofile.cl",
    .data_size = sizeof(data),
    .init_params = init_params,
    .legacy_params = denoise_legacy_params,
    .commit_params = commit_params,
    .analyse = analyse,
    .modify_roi_in = modify_roi_in,
    .process = process,
    .process_cl = process_cl,
};
