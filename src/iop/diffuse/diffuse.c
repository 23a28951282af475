/* Diffuse or sharpen. An iteration splits a channel into wavelet bands, and adds them up again from
 * the coarsest, with a step of diffusion at each. */
#include "metol/filters/wavelets.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "scales.h"

/* A coarse scale is left out if all its iterations change its band by less than this share. */
#define NEGLIGIBLE 0.002

static const plane_bounds sane = {-16, 1e6f}, any = {-G_MAXFLOAT, G_MAXFLOAT};

/* Adds a term's undirected part to `terms`, and returns the rest. */
static diffuse_term add_term(diffuse_terms *terms, float speed, float anisotropy)
{
    *(anisotropy == 0 ? &terms->round_laplacian : &terms->laplacian) += speed;
    return (diffuse_term){anisotropy * anisotropy, anisotropy > 0 ? speed : -speed,
                          anisotropy > 0 ? 0 : speed};
}

static diffuse_args args_for(const params *p, double sigma, float share)
{
    diffuse_args a = {.sharpness = 1 + p->sharpness * share,
                      .least_variance = powf(10, p->variance_threshold),
                      .variance_gain =
                          (float)((pow(10, p->regularization) - 1) * sigma * sigma / 9)};
    const float step = share / 4;
    a.picture.by_picture = add_term(&a.picture, step * p->first, p->anisotropy_first);
    a.picture.by_band = add_term(&a.picture, step * p->second, p->anisotropy_second);
    a.band.by_picture = add_term(&a.band, step * p->third, p->anisotropy_third);
    a.band.by_band = add_term(&a.band, step * p->fourth, p->anisotropy_fourth);
    return a;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    diffusion *d = piece->data;
    *d = (diffusion){MAX(p->iterations, 1),
                     1,
                     p->anisotropy_second != 0 || p->anisotropy_fourth != 0,
                     {p->threshold, piece->in.width}};
    const double zoom = MIN(piece->in.scale, 1), widest = 2 * (p->radius + p->radius_center) * zoom;
    const double speed = fabsf(p->first) + fabsf(p->second) + fabsf(p->third) + fabsf(p->fourth);
    const double effect =
        d->iterations * (fabsf(p->sharpness) + speed / pow(10, p->variance_threshold));
    for (int s = 0; s < MOST_SCALES && (s == 0 || mt_wavelet_sigma(s - 1) < widest); s++) {
        const double sigma = mt_wavelet_sigma(s);
        const double bell = exp(-pow((sigma / zoom - p->radius_center) / MAX(p->radius, 1e-9), 2));
        d->args[s] = args_for(p, sigma, bell > 1e-12 ? (float)bell : 0); /* denormals are slow */
        if (bell * effect > NEGLIGIBLE)
            d->scales = s + 1;
    }
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = MIN(3 * step_reach(d->scales) * d->iterations, MT_MAX_SIDE);
    piece->can_overwrite = TRUE;
    return TRUE;
}

/* ---- An iteration in whole planes ---- */

typedef struct {
    mt_tile *tile;
    mt_target target;
    const diffusion *d;
    mt_image mask;
} job;

/* With room for the taps that pass the picture's sides. All planes of a tile have one size, so
 * that each can take the place of another. */
static mt_image new_plane(const job *j, mt_rect rect)
{
    const mt_rect all = around(j->tile, j->tile->out.rect, j->tile->piece->halo);
    const int margin = MIN(1 << (j->d->scales - 1), all.width);
    return mt_image_crop(mt_tile_scratch(j->tile, mt_rect_grow(all, margin, 0), 1), rect);
}

/* Uses up `picture` and `band`. */
static mt_image add_band(const job *j, int scale, mt_image picture, mt_image band, mt_rect area)
{
    diffuse_args args = j->d->args[scale];
    const mt_rect known = around(j->tile, area, 1 << scale);
    args.taps = args.band_taps = mt_wavelet_taps(scale, known);
    const mt_rect read = {area.x - args.taps.spacing_x, known.y,
                          area.width + 2 * args.taps.spacing_x, known.height};
    mt_tile_repeat_edges(j->tile, mt_image_crop(picture, read), known);
    mt_tile_repeat_edges(j->tile, mt_image_crop(band, read), known);

    const mt_io io = {picture, new_plane(j, area), band};
    if (j->d->band_has_edges)
        MT_RUN(j->target, j->tile, diffuse_by_both, &args, area, io);
    else
        MT_RUN(j->target, j->tile, diffuse_by_picture, &args, area, io);
    if (j->mask.layout.planes) {
        MT_RUN(j->target, j->tile, diffuse_add_plainly, &scale, area,
               (mt_io){picture, picture, band});
        MT_RUN(j->target, j->tile, diffuse_keep_unmasked, &scale, area,
               (mt_io){picture, io.out, j->mask});
    }
    mt_tile_release(j->tile, picture);
    mt_tile_release(j->tile, band);
    return io.out;
}

/* Uses up `picture`. */
static mt_image iterate(const job *j, mt_image picture, mt_rect area)
{
    const int scales = CLAMP(j->d->scales, 1, MOST_SCALES);
    mt_image bands[MOST_SCALES];
    for (int s = 0; s < scales; s++) {
        bands[s] = picture;
        picture =
            new_plane(j, around(j->tile, area, 3 * step_reach(scales) - mt_wavelet_reach(s + 1)));
        mt_wavelet_split(j->tile, j->target, s, 0, bands[s], picture);
    }
    for (int s = scales - 1; s >= 0; s--)
        picture = add_band(j, s, picture, bands[s], around(j->tile, area, step_reach(s)));
    return picture;
}

/* mt_limit() for all threads, since the tile may be the whole picture. */
static void move(const job *j, mt_image in, mt_image out, plane_bounds bounds)
{
    MT_RUN(j->target, j->tile, diffuse_limit, &bounds, out.rect, (mt_io){in, out});
}

/* ---- All iterations ---- */

/* The part that is needed while `left` iterations are still to come. */
static mt_rect needed(const mt_tile *tile, int left)
{
    const diffusion *d = tile->piece->data;
    return around(tile, tile->out.rect, 3 * step_reach(d->scales) * left);
}

/* Two planes take turns. In place, one of them is the picture's own. */
static void diffuse_in_blocks(const job *j)
{
    mt_tile *tile = j->tile;
    const int last = j->d->iterations - 1;
    const gboolean is_in_place = tile->in.data == tile->out.data;
    const mt_image spare = mt_tile_scratch(tile, needed(tile, last), is_in_place ? 1 : 2);
    for (int c = 0; c < 3; c++) {
        const mt_image out = mt_image_planes(tile->out, c, 1);
        const mt_image turns[2] = {mt_image_planes(spare, 0, 1),
                                   is_in_place ? out : mt_image_planes(spare, 1, 1)};
        mt_image picture = mt_image_planes(tile->in, c, 1);
        for (int i = 0; i <= last; i++) {
            const mt_image next = i == last && !is_in_place
                                      ? out
                                      : mt_image_crop(turns[i % 2], needed(tile, last - i));
            iterate_in_blocks(tile, picture, i == 0 ? sane : any, next);
            picture = next;
        }
        if (is_in_place && last % 2 == 0)
            move(j, picture, out, any);
    }
}

static void diffuse(mt_tile *tile, mt_target target)
{
    const diffusion *d = tile->piece->data;
    job j = {tile, target, d};
    if (target == MT_ON_CPU && !(d->mask.threshold > 0) && d->scales <= MOST_ROLLED_SCALES) {
        diffuse_in_blocks(&j);
        return;
    }
    mt_image in = mt_image_crop(tile->in, around(tile, tile->out.rect, tile->piece->halo));
    if (d->mask.threshold > 0) {
        const mt_io io = {in, mt_tile_scratch(tile, in.rect, 3), mt_tile_scratch(tile, in.rect, 1)};
        MT_RUN(target, tile, diffuse_seed, &d->mask, in.rect, io);
        in = io.out;
        j.mask = io.aux;
    }
    for (int c = 0; c < 3; c++) {
        mt_image picture = new_plane(&j, in.rect);
        move(&j, mt_image_planes(in, c, 1), picture, sane);
        for (int left = d->iterations - 1; left >= 0; left--)
            picture = iterate(&j, picture, needed(tile, left));
        move(&j, picture, mt_image_planes(tile->out, c, 1), any);
        mt_tile_release(tile, picture);
    }
}

MT_DEFINE_HOOKS(process, diffuse)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "diffuse.cl",
    .data_size = sizeof(diffusion),
    .commit_params = commit_params,
    .modify_roi_in = mt_halo_within_picture,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
