/* Censorise: a blur, blocks, another blur and noise. Each of the first three that reaches far keeps
 * what it reads from a survey, and the others work within a halo. */
#include "metol/device.h"
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"
#include "metol/forecast.h"
#include "metol/iop.h"

#include "censorize.h"
#include "costs.h"
#include "params.h"

enum {
    LEAST_KEPT_RADIUS = 8 /* of blocks */
};

#define BRIGHTEST 1e6f /* keeps an infinity from spreading */

typedef struct {
    mt_blur first, second; /* without a cell if they are left out */
    censorize_args blocks;
    mt_image samples; /* if they are kept */
    float noise;
} data;

/* ---- What each step reads of the module's input, around a pixel ---- */

static int first_halo(const data *d)
{
    return d->first.kept.data ? 0 : d->first.halo;
}

static int blocks_halo(const data *d)
{
    return d->samples.data ? 0 : 2 * d->blocks.radius + first_halo(d);
}

static mt_rect samples_for(mt_rect blocks)
{
    return (mt_rect){2 * blocks.x, 2 * blocks.y, 2 * blocks.width + 1, 2 * blocks.height + 1};
}

static mt_blur commit_blur(mt_piece *piece, float radius)
{
    mt_blur blur = {0};
    if (radius > 0) {
        blur = mt_blur_fine_deriche(radius * (float)piece->in.scale);
        mt_blur_commit_planes(&blur, piece, 3);
    }
    return blur;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const mt_rect frame = mt_signal_frame(&piece->in);
    const int radius = (int)(p->pixelate * (float)piece->in.scale);
    *d = (data){.first = commit_blur(piece, p->radius_1),
                .second = commit_blur(piece, p->radius_2),
                .blocks = {.radius = radius, .right = frame.width - 1, .bottom = frame.height - 1},
                .noise = p->noise * (float)MIN(piece->in.scale, 1)};
    if (radius >= LEAST_KEPT_RADIUS)
        d->samples = mt_piece_device_table(piece, samples_for(mt_rect_cells(frame, 2 * radius)), 3);
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = d->second.kept.data ? 0 : d->second.halo + blocks_halo(d);
    piece->surveys = !!d->first.kept.data + !!d->samples.data + !!d->second.kept.data;
    mt_piece_forecast(
        piece, (mt_forecast){.survey_halo = MAX(first_halo(d), d->second.cell + blocks_halo(d))});
    return TRUE;
}

/* ---- The steps. Each fills `out`, and runs those before it for what it reads. ---- */

static mt_image scratch_around(mt_tile *tile, mt_rect rect, int halo)
{
    return mt_tile_scratch(
        tile, mt_rect_intersect(mt_rect_grow(rect, halo, halo), mt_signal_frame(&tile->piece->in)),
        3);
}

static void blur_first(mt_tile *tile, mt_target target, mt_image out)
{
    const data *d = tile->piece->data;
    if (!d->first.cell) {
        mt_limit(tile, target, tile->in, out, -BRIGHTEST, BRIGHTEST);
    } else if (d->first.kept.data) {
        mt_blur_run(tile, target, &d->first, out, out);
    } else {
        const mt_image in = scratch_around(tile, out.rect, d->first.halo);
        mt_limit(tile, target, tile->in, in, 0, BRIGHTEST);
        mt_blur_run(tile, target, &d->first, in, out);
        mt_tile_release(tile, in);
    }
}

static mt_image take_samples(mt_tile *tile, mt_target target, mt_rect wanted)
{
    const censorize_args *a = &((const data *)tile->piece->data)->blocks;
    const int x = MIN(wanted.x * a->radius, a->right), y = MIN(wanted.y * a->radius, a->bottom);
    const mt_rect pixels = {x, y, (wanted.width - 1) * a->radius + 1,
                            (wanted.height - 1) * a->radius + 1};
    const mt_io io = {scratch_around(tile, pixels, 0), mt_tile_scratch(tile, wanted, 3)};
    blur_first(tile, target, io.in);
    MT_RUN(target, tile, censorize_sample, a, wanted, io);
    mt_tile_release(tile, io.in);
    return io.out;
}

static void make_blocks(mt_tile *tile, mt_target target, mt_image out)
{
    const data *d = tile->piece->data;
    if (d->blocks.radius == 0) {
        blur_first(tile, target, out);
        return;
    }
    const mt_image means = mt_tile_scratch(tile, mt_rect_cells(out.rect, 2 * d->blocks.radius), 3);
    const mt_image samples = d->samples.data ? mt_tile_table(tile, d->samples)
                                             : take_samples(tile, target, samples_for(means.rect));
    MT_RUN(target, tile, censorize_mean, &d->blocks, means.rect, (mt_io){samples, means});
    MT_RUN(target, tile, censorize_fill, &d->blocks, out.rect, (mt_io){means, out});
}

static void add_noise(mt_tile *tile, mt_target target, mt_image image)
{
    const data *d = tile->piece->data;
    if (d->noise != 0)
        MT_RUN(target, tile, censorize_add_noise, &d->noise, image.rect, (mt_io){.out = image});
}

/* Where one blur follows the other directly, darktable adds its noise between them too. */
static mt_image input_of_second(mt_tile *tile, mt_target target, int halo)
{
    const data *d = tile->piece->data;
    const mt_image in = scratch_around(tile, tile->out.rect, halo);
    make_blocks(tile, target, in);
    if (d->first.cell && d->blocks.radius == 0)
        add_noise(tile, target, in);
    mt_limit(tile, target, in, in, 0, BRIGHTEST);
    return in;
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (d->second.cell)
        mt_blur_run(tile, target, &d->second,
                    d->second.kept.data ? tile->out : input_of_second(tile, target, d->second.halo),
                    tile->out);
    else
        make_blocks(tile, target, tile->out);
    add_noise(tile, target, tile->out);
}

/* ---- The surveys ---- */

static void gather_first(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image in = mt_tile_picture(tile);
    mt_limit(tile, target, in, in, 0, BRIGHTEST);
    mt_blur_gather(tile, target, &d->first, in);
}

/* The first sample at or after a pixel. Those past the picture belong to its last tile. */
static int sample_from(int pixel, int radius, int last_pixel, int count)
{
    return pixel > last_pixel ? count : (pixel + radius - 1) / radius;
}

static void gather_samples(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const censorize_args *a = &d->blocks;
    const mt_rect share = tile->out.rect, all = d->samples.rect;
    const int x = sample_from(share.x, a->radius, a->right, all.width),
              y = sample_from(share.y, a->radius, a->bottom, all.height);
    const mt_rect own = {x, y,
                         sample_from(share.x + share.width, a->radius, a->right, all.width) - x,
                         sample_from(share.y + share.height, a->radius, a->bottom, all.height) - y};
    if (!mt_rect_is_empty(own))
        mt_tile_deposit(tile, take_samples(tile, target, own), d->samples);
}

static void gather_second(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    mt_blur_gather(tile, target, &d->second, input_of_second(tile, target, d->second.cell));
}

MT_DEFINE_HOOKS(first_hook, gather_first)
MT_DEFINE_HOOKS(samples_hook, gather_samples)
MT_DEFINE_HOOKS(second_hook, gather_second)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    const mt_survey samples = {
        .halo = first_halo(d), .process = samples_hook, .process_cl = samples_hook_cl};
    const mt_survey second = {.halo = d->second.cell + blocks_halo(d),
                              .process = second_hook,
                              .process_cl = second_hook_cl};
    return mt_blur_analyse(piece, &d->first, first_hook, first_hook_cl, error) &&
           (!d->samples.data || mt_piece_survey(piece, &samples, NULL, error)) &&
           (!d->second.kept.data || mt_piece_survey(piece, &second, NULL, error));
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "censorize.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
