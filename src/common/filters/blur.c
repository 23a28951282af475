#include "metol/filters/blur.h"

#include "metol/analysis.h"
#include "metol/device.h"
#include "metol/filters/planes.h"
#include "metol/forecast.h"

/* In cells. A narrower bell would show the corners of their linear interpolation. */
#define LEAST_REDUCED_SIGMA 3.0
#define LEAST_ROUGH_SIGMA 2.5
#define LEAST_FINE_SIGMA 5.6 /* an eighth more still fits into BLUR_LARGEST_RADIUS */
#define LEAST_KEPT_CELL 3

enum {
    RUN = 64 /* pixels */
};

static double gaussian(double x)
{
    return exp(-x * x / 2);
}

static double deriche(double x)
{
    return (1 + 1.695 * x) * exp(-1.695 * x);
}

static mt_blur with_taps(mt_blur blur, double (*bell)(double), double sigma, int reach)
{
    double sum = bell(0);
    for (int tap = 1; tap <= reach; tap++)
        sum += 2 * bell(tap / sigma);
    for (int tap = 0; tap <= reach; tap++) {
        const double weight = bell(tap / sigma) / sum;
        blur.args.weights[tap] = weight > 1e-12 ? (float)weight : 0; /* denormals are slow */
    }
    blur.args.radius = MAX(reach + mt_wrap(-reach, BLUR_GROUP), BLUR_GROUP);
    blur.halo = blur.cell == 1 ? blur.args.radius : (blur.args.radius + 2) * blur.cell;
    return blur;
}

/* At a sigma of 1. A thousandth of it lies past `reach`. */
typedef struct {
    double (*at)(double);
    double variance, reach;
} bell_shape;

static const bell_shape gaussian_bell = {gaussian, 1, 3.5},
                        deriche_bell = {deriche, 4 / (1.695 * 1.695), 5};

static mt_blur sample_bell(bell_shape bell, double sigma, double least_sigma)
{
    sigma = CLAMP(sigma, 1e-3, MT_MAX_SIDE);
    mt_blur blur = {.cell = MAX((int)(sigma / least_sigma), 1)};
    if (blur.cell > 1) /* reducing and enlarging add a variance of 1/12 and 1/6 */
        sigma = sqrt(pow(sigma / blur.cell, 2) - 0.25 / bell.variance);
    return with_taps(blur, bell.at, sigma,
                     BLUR_GROUP * (int)MAX(round(bell.reach * sigma / BLUR_GROUP + 0.25), 1));
}

mt_blur mt_blur_truncated(double sigma, int reach)
{
    return with_taps((mt_blur){.cell = 1}, gaussian, MAX(sigma, 1e-3), reach);
}

mt_blur mt_blur_gaussian(double sigma)
{
    return sample_bell(gaussian_bell, sigma, LEAST_REDUCED_SIGMA);
}

mt_blur mt_blur_deriche(double sigma)
{
    return sample_bell(deriche_bell, sigma, LEAST_REDUCED_SIGMA);
}

mt_blur mt_blur_fine_deriche(double sigma)
{
    const gboolean is_wide = sigma >= 8 * LEAST_FINE_SIGMA;
    return sample_bell(deriche_bell, sigma, is_wide ? LEAST_FINE_SIGMA : LEAST_REDUCED_SIGMA);
}

mt_blur mt_blur_rough_deriche(double sigma)
{
    return sample_bell(deriche_bell, sigma, LEAST_ROUGH_SIGMA);
}

/* The sums of blur_along() for a few vectors, which stay in registers. */
MT_INLINE void blur_run(mt_io io, const blur_args *args, bool vertical, mt_rect run)
{
    const mt_rect lanes = {.width = run.width};
    float sums[RUN];
    MT_FOR_EACH_COLUMN (lanes, i)
        sums[i] = blur_core(io.in, args, vertical, run.x + i, run.y);
    for (int first = 1 + BLUR_GROUP; first < args->radius; first += BLUR_GROUP)
        MT_FOR_EACH_COLUMN (lanes, i)
            sums[i] += blur_group(io.in, args, vertical, first, run.x + i, run.y);
    MT_FOR_EACH_COLUMN (lanes, i)
        mt_set(io.out, 0, run.x + i, run.y, sums[i]);
}

/* The same for blur_table_along(). */
MT_INLINE void blur_table_run(mt_io io, const blur_table_args *args, bool vertical, mt_rect run)
{
    const mt_rect lanes = {.width = run.width};
    float sums[RUN] = {0};
    for (int tap = -args->radius; tap <= args->radius; tap++) {
        MT_ONE_TAP_AT_A_TIME;
        MT_FOR_EACH_COLUMN (lanes, i)
            sums[i] += blur_table_term(io, args->radius, vertical, tap, run.x + i, run.y);
    }
    MT_FOR_EACH_COLUMN (lanes, i)
        mt_set(io.out, 0, run.x + i, run.y, mt_clamp(sums[i], args->least, args->most));
}

MT_INLINE void blur_table_rows(mt_io io, blur_table_args args, bool vertical)
{
    const mt_rect all = io.out.rect;
    for (int x = 0; x < all.width; x += RUN)
        MT_FOR_EACH_ROW (all, y)
            if (all.width < RUN)
                blur_table_run(io, &args, vertical, mt_rect_row(all, y));
            else
                blur_table_run(io, &args, vertical,
                               (mt_rect){all.x + MIN(x, all.width - RUN), y, RUN, 1});
}

/* Downwards it goes strip by strip, so that the taps stay in the L1 cache. The last run of a row
 * overlaps the one before, rather than leave vectors unfilled. */
MT_INLINE void blur_rows(mt_io io, blur_args args, bool vertical)
{
    const mt_rect all = io.out.rect;
    const int runs = (all.width + RUN - 1) / RUN;
    for (int outer = 0; outer < (vertical ? runs : all.height); outer++)
        for (int inner = 0; inner < (vertical ? all.height : runs); inner++) {
            const int x = MIN((vertical ? outer : inner) * RUN, all.width - RUN);
            const int y = all.y + (vertical ? inner : outer);
            if (x < 0)
                blur_run(io, &args, vertical, mt_rect_row(all, y));
            else
                blur_run(io, &args, vertical, (mt_rect){all.x + x, y, RUN, 1});
        }
}

MT_INLINE void pass_along(mt_tile *tile, mt_target target, const mt_blur *blur, int plane,
                          bool vertical, mt_io io)
{
    const blur_table_args args = {blur->args.radius,
                                  vertical ? mt_channel(blur->least, plane) : -G_MAXFLOAT,
                                  vertical ? mt_channel(blur->most, plane) : G_MAXFLOAT};
    const gboolean has_tables = blur->down.data != NULL;
    io.aux = mt_tile_table(tile, vertical ? blur->down : blur->across);
    if (target == MT_ON_CPU && has_tables)
        blur_table_rows(io, args, vertical);
    else if (target == MT_ON_CPU)
        blur_rows(io, blur->args, vertical);
    else if (has_tables && vertical)
        MT_RUN(MT_ON_DEVICE, tile, blur_table_down, &args, io.out.rect, io);
    else if (has_tables)
        MT_RUN(MT_ON_DEVICE, tile, blur_table_across, &args, io.out.rect, io);
    else if (vertical)
        MT_RUN(MT_ON_DEVICE, tile, blur_down, &blur->args, io.out.rect, io);
    else
        MT_RUN(MT_ON_DEVICE, tile, blur_across, &blur->args, io.out.rect, io);
}

/* All planes together, and without launches for the edges. */
static void blur_in_groups(mt_tile *tile, const blur_args *args, mt_image in, mt_image out)
{
    const mt_rect area = out.rect;
    if (args->radius <= BLUR_BLOCK_RADIUS && in.data != out.data) {
        const mt_blocks_launch blocks = {
            "filters/blur_blocks.cl", "blur_blocks", mt_blocks_in(area.width, BLUR_BLOCK_WIDTH),
            mt_blocks_in(area.height, BLUR_BLOCK_HEIGHT), out.layout.planes};
        mt_tile_launch_blocks(tile, blocks, area, (mt_io){in, out}, args, sizeof *args);
        return;
    }
    const mt_image wide =
        mt_tile_scratch(tile, mt_rect_grow(area, args->radius, 0), out.layout.planes);
    MT_RUN(MT_ON_DEVICE, tile, blur_down, args, wide.rect, (mt_io){in, wide});
    MT_RUN(MT_ON_DEVICE, tile, blur_across, args, area, (mt_io){wide, out});
    mt_tile_release(tile, wide);
}

static gboolean runs_in_groups(mt_tile *tile, const mt_blur *blur)
{
    return mt_tile_has_groups(tile) && !blur->down.data;
}

static void blur_plane(mt_tile *tile, mt_target target, const mt_blur *blur, int plane, mt_image in,
                       mt_image out)
{
    const blur_args *args = &blur->args;
    if (runs_in_groups(tile, blur)) {
        blur_in_groups(tile, args, in, out);
        return;
    }
    const mt_image wide = mt_tile_scratch(tile, mt_rect_grow(out.rect, args->radius, 0), 1);
    const mt_image known = mt_image_crop(wide, mt_rect_intersect(wide.rect, in.rect));
    const mt_io extend = {known, wide};
    pass_along(tile, target, blur, plane, true, (mt_io){in, known});

    const int right = known.rect.x + known.rect.width;
    const mt_rect margins[] = {
        {wide.rect.x, out.rect.y, known.rect.x - wide.rect.x, out.rect.height},
        {right, out.rect.y, wide.rect.x + wide.rect.width - right, out.rect.height}};
    for (gsize i = 0; i < G_N_ELEMENTS(margins); i++)
        if (!mt_rect_is_empty(margins[i]))
            MT_RUN(target, tile, plane_extend, &args->radius, margins[i], extend);

    pass_along(tile, target, blur, plane, false, (mt_io){wide, out});
    mt_tile_release(tile, wide);
}

/* A ring of cells past the picture holds its repeated edge, and is repeated in turn. */
static void blur_reduced(mt_tile *tile, mt_target target, const mt_blur *blur, int plane,
                         mt_image in, mt_image out)
{
    const int radius = blur->args.radius;
    const mt_rect wanted = mt_rect_grow(mt_rect_cells(out.rect, blur->cell), 1, 1);
    const mt_rect known =
        blur->kept.data ? blur->kept.rect : mt_rect_grow(mt_rect_cells(in.rect, blur->cell), 1, 1);
    const mt_image cells = mt_tile_scratch(
        tile, mt_rect_intersect(mt_rect_grow(wanted, radius, radius), known), out.layout.planes);
    const mt_image blurred = mt_image_crop(cells, wanted);
    if (blur->kept.data)
        mt_copy(tile, target,
                mt_image_planes(mt_tile_table(tile, blur->kept), plane, out.layout.planes), cells,
                1);
    else
        mt_reduce(tile, target, in, cells, blur->cell);
    blur_plane(tile, target, blur, plane, cells, blurred);
    mt_enlarge(tile, target, blurred, out, blur->cell);
    mt_tile_release(tile, cells);
}

void mt_blur_run(mt_tile *tile, mt_target target, const mt_blur *blur, mt_image in, mt_image out)
{
    in.rect = mt_rect_intersect(in.rect, mt_rect_grow(out.rect, blur->halo, blur->halo));
    const int count = runs_in_groups(tile, blur) ? out.layout.planes : 1;
    for (int plane = 0; plane < out.layout.planes; plane += count) {
        const mt_image from = mt_image_planes(in, plane, count),
                       to = mt_image_planes(out, plane, count);
        if (blur->cell == 1)
            blur_plane(tile, target, blur, plane, from, to);
        else
            blur_reduced(tile, target, blur, plane, from, to);
    }
}

void mt_blur_commit(mt_blur *blur, mt_piece *piece)
{
    mt_blur_commit_planes(blur, piece, 1);
}

void mt_blur_commit_planes(mt_blur *blur, mt_piece *piece, int planes)
{
    piece->footprint = MT_FOOTPRINT_LOCAL;
    const mt_rect cells = mt_rect_cells(mt_signal_frame(&piece->in), blur->cell);
    if (blur->cell >= LEAST_KEPT_CELL)
        blur->kept = mt_piece_device_table(piece, mt_rect_grow(cells, 1, 1), planes);
    else
        piece->halo = blur->halo;
    piece->surveys = blur->kept.data != NULL;
    mt_piece_forecast(piece, (mt_forecast){.survey_halo = blur->cell});
}

gboolean mt_blur_analyse(mt_piece *piece, const mt_blur *blur, void (*process)(mt_tile *tile),
                         void (*process_cl)(mt_tile *tile), GError **error)
{
    const mt_survey survey = {.halo = blur->cell, .process = process, .process_cl = process_cl};
    return !blur->kept.data || mt_piece_survey(piece, &survey, NULL, error);
}

/* The first cell that starts at or after a pixel. The tiles at the edges also get the ring. */
static int cell_from(int pixel, int size, int cell)
{
    return (pixel + cell - 1) / cell - (pixel == 0) + (pixel == size);
}

void mt_blur_gather(mt_tile *tile, mt_target target, const mt_blur *blur, mt_image in)
{
    const mt_rect share = tile->out.rect, frame = mt_signal_frame(&tile->piece->in);
    const int x = cell_from(share.x, frame.width, blur->cell),
              y = cell_from(share.y, frame.height, blur->cell);
    const mt_rect own = {x, y, cell_from(share.x + share.width, frame.width, blur->cell) - x,
                         cell_from(share.y + share.height, frame.height, blur->cell) - y};
    if (mt_rect_is_empty(own))
        return;
    const mt_image cells = mt_tile_scratch(tile, own, blur->kept.layout.planes);
    mt_reduce(tile, target, in, cells, blur->cell);
    mt_tile_deposit(tile, cells, blur->kept);
}
