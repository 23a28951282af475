/* Surface blur. */
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "bilateral.h"
#include "costs.h"
#include "params.h"
#include "sparse.h"

enum {
    LARGEST_DIRECT_RADIUS = 6,
    RUN = 32, /* pixels */
};

#define BRIGHTEST 1e6f /* keeps an infinity from spreading */

typedef struct {
    float sigma;
    int radius;
    mt_rgb tolerance;
} data;

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    d->sigma = p->radius * (float)piece->in.scale;
    d->radius = (int)(3 * d->sigma + 1);
    d->tolerance = mt_rgb_of(p->red, p->green, p->blue);
    piece->footprint = d->sigma < 0.1f ? MT_FOOTPRINT_NONE : MT_FOOTPRINT_LOCAL;
    piece->halo = d->radius;
    if (d->radius > LARGEST_DIRECT_RADIUS) {
        piece->halo = mt_sites_halo(d->sigma);
        piece->scratch_planes = 3 + lattice_planes(d->sigma);
    }
    return TRUE;
}

/* The sums of surface_average() for a few vectors, which stay in registers. */
MT_INLINE void average_run(mt_io io, surface_args args, mt_rect run)
{
    const mt_rect lanes = {.width = run.width};
    float red[RUN] = {0}, green[RUN] = {0}, blue[RUN] = {0}, total[RUN] = {0};
    for (int dy = -args.radius; dy <= args.radius; dy++)
        for (int dx = -args.radius; dx <= args.radius; dx++)
            MT_FOR_EACH_COLUMN (lanes, i) {
                const mt_rgb other = mt_rgb_at(io.in, run.x + dx + i, run.y + dy);
                const float weight =
                    surface_weight(&args, mt_rgb_at(io.in, run.x + i, run.y), other, dx, dy);
                red[i] += other.r * weight;
                green[i] += other.g * weight;
                blue[i] += other.b * weight;
                total[i] += weight;
            }
    MT_FOR_EACH_COLUMN (lanes, i)
        mt_rgb_set(io.out, run.x + i, run.y,
                   mt_scale(mt_rgb_of(red[i], green[i], blue[i]), 1.0f / total[i]));
}

static void average_on_cpu(mt_io io, surface_args args, mt_rect area)
{
    MT_FOR_EACH_ROW (area, y)
        for (int x = 0; x < area.width; x += RUN)
            if (area.width < RUN)
                average_run(io, args, mt_rect_row(area, y));
            else
                average_run(io, args, (mt_rect){area.x + MIN(x, area.width - RUN), y, RUN, 1});
}

static float exponent_for(float sigma)
{
    return -1 / (2 * (float)G_LN2 * sigma * sigma);
}

/* A rim as wide as the radius stays as it is. */
static void average_directly(mt_tile *tile, mt_target target, mt_image in, int radius)
{
    const data *d = tile->piece->data;
    const surface_args args = {.radius = radius,
                               .per_distance = exponent_for(d->sigma),
                               .per_colour = {exponent_for(d->tolerance.r),
                                              exponent_for(d->tolerance.g),
                                              exponent_for(d->tolerance.b)}};
    const mt_io io = {in, tile->out};
    const mt_rect area =
        mt_rect_intersect(io.out.rect, mt_rect_grow(tile->piece->exported, -radius, -radius));
    mt_copy(tile, target, tile->in, tile->out, 1);
    if (radius < 1 || mt_rect_is_empty(area))
        return;
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, surface_average, &args, area, io);
    else
        average_on_cpu(io, args, area);
}

/* In a picture that is barely twice as large as the radius, darktable takes a smaller one. */
static void run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect domain = tile->piece->exported;
    const int radius = mt_imin(d->radius, MIN(domain.width, domain.height) - 2 * d->radius);
    const mt_image in = mt_tile_scratch(tile, tile->in.rect, 3);
    mt_limit(tile, target, tile->in, in, -BRIGHTEST, BRIGHTEST);
    if (radius <= LARGEST_DIRECT_RADIUS)
        average_directly(tile, target, in, radius);
    else
        average_on_lattice(tile, target, (mt_sites){domain, d->sigma, 1 / d->sigma}, d->tolerance,
                           in);
}

MT_DEFINE_HOOKS(process, run)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "bilateral.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = mt_halo_within_picture,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
