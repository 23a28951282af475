/* Removes colour fringes from a demosaiced picture. The colours on either side of each edge are
 * found at up to a third of the resolution. */
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"
#include "metol/iop.h"

#include "cacorrectrgb.h"
#include "costs.h"
#include "params.h"

enum {
    FEWEST_CELLS = 16 /* that are fitted to a crop */
};

typedef struct {
    fringe_axis x, y;
} mapping;

/* The picture at the low resolution. */
typedef struct {
    mt_rect frame;
    mapping to_small, to_full;
} grid;

typedef struct {
    fringe_args args;
    float reduction;
    int splits;
    mt_blur split_blurs[2], check_blur;
} data;

/* As in darktable, whole cells span the part that an export needs, from `start` on. They go on to
 * the picture's edges. Returns their number. */
static int fit_cells(float reduction, int size, int start, int length, fringe_axis *to_small,
                     fringe_axis *to_full)
{
    if ((float)length < FEWEST_CELLS * reduction) {
        start = 0;
        length = size;
    }
    const float cells = MAX(floorf((float)length / reduction), 1), step = (float)length / cells;
    const float before = ceilf((float)start / step), offset = (float)start - before * step;
    *to_small = (fringe_axis){.step = step, .offset = offset};
    *to_full = (fringe_axis){.step = cells / (float)length, .offset = -offset / step};
    return (int)(before + cells + floorf((float)(size - start - length) / step));
}

static grid grid_of(const mt_piece *piece, mt_rect exported)
{
    const float reduction = ((const data *)piece->data)->reduction;
    grid g = {0};
    g.frame.width = fit_cells(reduction, piece->in.width, exported.x, exported.width, &g.to_small.x,
                              &g.to_full.x);
    g.frame.height = fit_cells(reduction, piece->in.height, exported.y, exported.height,
                               &g.to_small.y, &g.to_full.y);
    return g;
}

/* The samples that resampling a rectangle reads. */
static mt_rect read_by(mt_rect rect, mapping m, mt_rect frame)
{
    const int x = MIN((int)fringe_position(&m.x, rect.x), frame.width - 1);
    const int y = MIN((int)fringe_position(&m.y, rect.y), frame.height - 1);
    return mt_rect_intersect(
        frame, (mt_rect){x, y, (int)fringe_position(&m.x, rect.x + rect.width - 1) + 2 - x,
                         (int)fringe_position(&m.y, rect.y + rect.height - 1) + 2 - y});
}

static mt_rect around(mt_rect rect, int by, mt_rect frame)
{
    return mt_rect_intersect(mt_rect_grow(rect, by, by), frame);
}

/* How far the splits from this one on reach. Each blurs twice. */
static int reach_from(const data *d, int split)
{
    return split < d->splits ? 2 * d->split_blurs[split].halo + reach_from(d, split + 1) : 0;
}

static gboolean commit_params(mt_piece *piece, const void *block, GError **error G_GNUC_UNUSED)
{
    const params *p = block;
    data *d = piece->data;
    const float zoom = (float)MIN(piece->in.scale, 1), sigma = MAX(p->radius * zoom, 1),
                reduction = MIN(sigma, 3);
    const int guide = p->guide_channel;
    *d = (data){{guide, (guide + 1) % 3, (guide + 2) % 3, (float)(p->mode != BRIGHTEN),
                 (float)(p->mode != DARKEN), powf(20, 1 - p->strength)},
                .reduction = reduction,
                .check_blur = mt_blur_rough_deriche(sigma)};
    if (p->refine_manifolds)
        d->split_blurs[d->splits++] =
            mt_blur_deriche(MAX(p->radius * p->radius * zoom, 1) / reduction);
    d->split_blurs[d->splits++] = mt_blur_deriche(sigma / reduction);

    const mapping whole = grid_of(piece, mt_signal_frame(&piece->in)).to_small;
    const float widest =
        MAX(MAX(whole.x.step, whole.y.step), reduction * (1 + 1.0f / FEWEST_CELLS));
    const float halo = (float)(reach_from(d, 0) + 2) * widest + 2;
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = (int)MIN(halo + (float)d->check_blur.halo, MT_MAX_SIDE);
    return TRUE;
}

/* Bilinear. The pass that cannot use whole vectors gets the fewer rows. */
static void resample(mt_tile *tile, mt_target target, mapping m, mt_image in, mt_image out)
{
    const gboolean shrinks = m.y.step > 1;
    const mt_rect columns = shrinks ? in.rect : out.rect, rows = shrinks ? out.rect : in.rect;
    const mt_image half =
        mt_tile_scratch(tile, (mt_rect){columns.x, rows.y, columns.width, rows.height}, 1);
    const mt_io first = {in, half}, second = {half, out};
    if (shrinks)
        MT_RUN(target, tile, fringe_resample_down, &m.y, half.rect, first);
    const mt_io across = shrinks ? second : first;
    MT_RUN(target, tile, fringe_resample_across, &m.x, across.out.rect, across);
    if (!shrinks)
        MT_RUN(target, tile, fringe_resample_down, &m.y, out.rect, second);
    mt_tile_release(tile, half);
}

/* Returns scratch with the colours of both sides. */
static mt_image find_sides(mt_tile *tile, mt_target target, const data *d, const grid *g,
                           mt_rect area)
{
    const mt_image picture = mt_tile_scratch(tile, around(area, reach_from(d, 0), g->frame), 3);
    const mt_image in = mt_image_crop(
        tile->in, read_by(picture.rect, g->to_small, mt_signal_frame(&tile->piece->in)));
    for (int c = 0; c < 3; c++)
        resample(tile, target, g->to_small, mt_image_planes(in, (d->args.guide + c) % 3, 1),
                 mt_image_planes(picture, c, 1));
    mt_limit(tile, target, picture, picture, -1, 1e6f);

    mt_image sides = mt_tile_scratch(tile, picture.rect, FRINGE_PLANES),
             means = mt_tile_scratch(tile, picture.rect, 3);
    for (int split = 0; split < d->splits; split++) {
        const mt_blur *blur = &d->split_blurs[split];
        const mt_rect settled = around(area, reach_from(d, split + 1), g->frame);
        sides.rect = means.rect = around(settled, blur->halo, g->frame);
        mt_blur_run(tile, target, blur, picture, means);
        if (split == 0)
            MT_RUN(target, tile, fringe_split, &d->args, sides.rect,
                   (mt_io){picture, sides, means});
        else
            MT_RUN(target, tile, fringe_split_again, &d->args, sides.rect,
                   (mt_io){picture, sides, means});
        mt_blur_run(tile, target, blur, sides, mt_image_crop(sides, settled));
        for (int side = FRINGE_BRIGHT; side <= FRINGE_DARK; side += FRINGE_DARK) {
            const mt_io io = {.out = mt_image_planes(sides, side, 4), means};
            MT_RUN(target, tile, fringe_settle, &d->args, settled, io);
        }
    }
    mt_tile_release(tile, picture);
    mt_tile_release(tile, means);
    return mt_image_crop(sides, area);
}

static void correct(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const grid g = grid_of(tile->piece, tile->piece->exported);
    const mt_rect area = tile->out.rect,
                  wide = around(area, d->check_blur.halo, mt_signal_frame(&tile->piece->in));
    const mt_image small = find_sides(tile, target, d, &g, read_by(wide, g.to_full, g.frame));
    const mt_image sides = mt_tile_scratch(tile, wide, 6),
                   channels_twice = mt_tile_scratch(tile, wide, 4);
    for (int i = 0; i < 6; i++)
        resample(tile, target, g.to_full, mt_image_planes(small, i / 3 * FRINGE_DARK + i % 3, 1),
                 mt_image_planes(sides, i, 1));
    MT_RUN(target, tile, fringe_correct, &d->args, wide, (mt_io){tile->in, channels_twice, sides});

    const mt_image means = mt_image_crop(mt_image_planes(sides, 0, 4), area);
    mt_blur_run(tile, target, &d->check_blur, channels_twice, means);
    MT_RUN(target, tile, fringe_blend, &d->args, area, (mt_io){channels_twice, tile->out, means});
    mt_limit(tile, target, mt_image_planes(tile->in, d->args.guide, 1),
             mt_image_planes(tile->out, d->args.guide, 1), 0, G_MAXFLOAT);
}

MT_DEFINE_HOOKS(process, correct)

const mt_iop mt_module = {
    .abi = MT_IOP_ABI,
    .description = &description,
    .program = "cacorrectrgb.cl",
    .data_size = sizeof(data),
    .commit_params = commit_params,
    .modify_roi_in = mt_halo_within_picture,
    .process = process,
    .process_cl = process_cl,
    .costs = costs,
};
