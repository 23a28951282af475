/* Tone mapping. A wide filter keeps its lattice from an analysis, and a narrow one builds it for
 * each tile. */
#include "metol/device.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "costs.h"
#include "params.h"
#include "tonemap.h"

enum {
    RUN = 64, /* samples */
    VERTICES = TONEMAP_DIMENSIONS + 1,
};

#define LEAST_KEPT_SIGMA 16 /* a finer lattice would take more memory than the picture */
/* A wide filter reads only some pixels: at least so many, and so many along a sigma. */
#define LEAST_SAMPLES 4e5
#define LEAST_SAMPLES_IN_SIGMA 15

typedef struct {
    float sigma, base_gain;
    int step;
    mt_image samples, lattice; /* if it is kept */
} data;

/* With a ring for the blur to read. */
static mt_rect sites_around(const mt_sites *sites, mt_rect pixels)
{
    return mt_rect_grow(mt_sites_for(sites, pixels), 1, 1);
}

static mt_rect rows_for(mt_rect sites)
{
    return (mt_rect){0, 0, 2 * TONEMAP_LEVELS, sites.width * sites.height};
}

static mt_rect samples_in(mt_rect pixels, int step)
{
    const int x = (pixels.x + step - 1) / step, y = (pixels.y + step - 1) / step;
    return (mt_rect){x, y, (pixels.x + pixels.width + step - 1) / step - x,
                     (pixels.y + pixels.height + step - 1) / step - y};
}

/* The detail is the logarithm less the base, and darktable applies it a second time. */
static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const mt_signal *in = &piece->in;
    const mt_rect frame = mt_signal_frame(in);
    d->sigma = MAX(p->Fsize / 100 * (float)(MIN(in->full_width, in->full_height) * in->scale), 3);
    d->base_gain = 1 / p->contrast - 2;
    d->step = 1;
    piece->surveys = d->sigma >= LEAST_KEPT_SIGMA;
    if (piece->surveys) {
        const mt_sites sites = {frame, d->sigma, 1 / d->sigma};
        const mt_rect rows = rows_for(sites_around(&sites, frame));
        d->step = (int)fmax(fmin(d->sigma / LEAST_SAMPLES_IN_SIGMA,
                                 sqrt((double)frame.width * frame.height / LEAST_SAMPLES)),
                            1);
        d->samples = mt_piece_device_table(piece, samples_in(frame, d->step), 1);
        d->lattice = mt_piece_device_table(piece, rows, 1);
        piece->analysis_bytes = 2.2 * sizeof(float) * rows.width * rows.height;
    } else {
        piece->footprint = MT_FOOTPRINT_LOCAL;
        piece->halo = mt_sites_halo(d->sigma);
    }
    const float gain = expf((d->base_gain + 1) * tonemap_log(mt_rgb_from(in->white)) - 1);
    for (int c = 0; c < 3; c++)
        piece->out.white[c] *= gain;
    return TRUE;
}

/* The nearest pixels that lie within another rectangle. */
static mt_rect moved_into(mt_rect pixels, mt_rect domain)
{
    const int right = domain.x + domain.width - 1, bottom = domain.y + domain.height - 1;
    const int x = mt_iclamp(pixels.x, domain.x, right), y = mt_iclamp(pixels.y, domain.y, bottom);
    return (mt_rect){x, y, mt_iclamp(pixels.x + pixels.width - 1, x, right) + 1 - x,
                     mt_iclamp(pixels.y + pixels.height - 1, y, bottom) + 1 - y};
}

static mt_rect domain_of(const mt_piece *piece)
{
    return mt_rect_is_empty(piece->exported) ? mt_signal_frame(&piece->in) : piece->exported;
}

static tonemap_args args_for(const mt_piece *piece, mt_rect pixels)
{
    const data *d = piece->data;
    const mt_sites sites = {domain_of(piece), d->sigma, 1 / d->sigma};
    return (tonemap_args){
        .sites = sites,
        .kept =
            sites_around(&sites, d->lattice.data ? sites.domain : moved_into(pixels, sites.domain)),
        .step = d->step,
        .base_gain = d->base_gain};
}

static mt_image take_samples(mt_tile *tile, mt_target target, mt_rect pixels)
{
    const data *d = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, samples_in(pixels, d->step), 1)};
    if (d->step == 1) /* a constant lets the loop vectorise */
        MT_RUN(target, tile, tonemap_sample, &(int){1}, io.out.rect, io);
    else
        MT_RUN(target, tile, tonemap_sample, &d->step, io.out.rect, io);
    return io.out;
}

/* Each sample goes to all its nodes at once. They get the sums of tonemap_gather(), in its order.
 */
static void scatter(mt_io io, tonemap_args args)
{
    const mt_rect all = io.in.rect;
    int sites[VERTICES][RUN], offsets[VERTICES][RUN];
    float weights[VERTICES][RUN];
    MT_FOR_EACH_ROW (all, y)
        for (int x = all.x; x < all.x + all.width; x += RUN) {
            const mt_rect lanes = {.width = MIN(all.x + all.width - x, RUN)};
            const float *logarithms = mt_sample(io.in, 0, x, y);
            MT_FOR_EACH_COLUMN (lanes, i) {
                const mt_simplex simplex =
                    tonemap_simplex(&args, logarithms[i], (x + i) * args.step, y * args.step);
                MT_UNROLL
                for (int k = 0; k < VERTICES; k++) {
                    const tonemap_node node = tonemap_node_of(&args, &simplex, k - 1);
                    sites[k][i] = node.site;
                    offsets[k][i] = node.offset;
                    weights[k][i] = node.weight;
                }
            }
            for (int i = 0; i < lanes.width; i++)
                for (int k = 0; k < VERTICES; k++)
                    tonemap_splat(io.out, (tonemap_node){sites[k][i], offsets[k][i], weights[k][i]},
                                  logarithms[i]);
        }
}

static mt_image build_lattice(mt_tile *tile, mt_target target, tonemap_args args, mt_image samples)
{
    const mt_image both = mt_tile_scratch(tile, rows_for(args.kept), 2);
    const mt_image planes[] = {mt_image_planes(both, 0, 1), mt_image_planes(both, 1, 1)};
    samples.rect = mt_rect_intersect(samples.rect, samples_in(args.sites.domain, args.step));
    mt_fill(tile, target, both, 0);
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, tonemap_gather, &args, args.kept, (mt_io){samples, planes[0]});
    else
        scatter((mt_io){samples, planes[0]}, args);
    for (int turn = 0; turn <= TONEMAP_DIMENSIONS; turn++) {
        args.direction = turn - 1;
        MT_RUN(target, tile, tonemap_blur, &args, mt_rect_grow(args.kept, -1, -1),
               (mt_io){planes[turn & 1], planes[~turn & 1]});
    }
    return planes[0];
}

static void gather(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    if (!mt_rect_is_empty(samples_in(tile->out.rect, d->step)))
        mt_tile_deposit(tile, take_samples(tile, target, tile->out.rect), d->samples);
}

static void derive(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const tonemap_args args = args_for(tile->piece, domain_of(tile->piece));
    mt_tile_deposit(tile, build_lattice(tile, target, args, mt_tile_table(tile, d->samples)),
                    d->lattice);
}

MT_DEFINE_HOOKS(gather_hook, gather)
MT_DEFINE_HOOKS(derive_hook, derive)

static gboolean analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    const mt_survey survey = {
        .process = gather_hook, .process_cl = gather_hook_cl, .area = domain_of(piece)};
    if (!d->lattice.data)
        return TRUE;
    if (!mt_piece_survey(piece, &survey, NULL, error) ||
        !mt_piece_derive(piece, derive_hook, derive_hook_cl, error))
        return FALSE;
    mt_piece_drop_table(piece, d->samples);
    return TRUE;
}

/* A pixel outside the exported part reads the lattice at the nearest place inside. */
static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    return mt_rect_hull(out, mt_halo_within_picture(piece, moved_into(out, domain_of(piece))));
}

static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const tonemap_args args = args_for(tile->piece, tile->in.rect);
    const mt_image lattice =
        d->lattice.data
            ? mt_tile_table(tile, d->lattice)
            : build_lattice(tile, target, args, take_samples(tile, target, tile->in.rect));
    MT_RUN(target, tile, tonemap_compress, &args, tile->out.rect, mt_tile_io(tile, lattice));
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "tonemap.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .analyse = analyse,
    .modify_roi_in = modify_roi_in,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
