#include "metol/filters/bilateral.h"
#include "metol/device.h"

#include "metol/analysis.h"
#include "metol/filters/wavelets.h"
#include "metol/forecast.h"

enum {
    RUN = 256,              /* pixels */
    BLUR_REACH = 2,         /* in nodes */
    LEAST_KEPT_SPACING = 12 /* a finer grid would take more memory than its halo takes time */
};

/* The nodes that a rectangle's pixels lie between, and those that the blur reads for them. */
static mt_rect nodes_for(const bilateral_args *a, mt_rect rect)
{
    const int x = (int)((float)rect.x * a->per_pixel), y = (int)((float)rect.y * a->per_pixel);
    const mt_rect between = {x, y, (int)((float)(rect.x + rect.width - 1) * a->per_pixel) + 2 - x,
                             (int)((float)(rect.y + rect.height - 1) * a->per_pixel) + 2 - y};
    return mt_rect_grow(between, BLUR_REACH, BLUR_REACH);
}

static float spacing_for(float size, float wanted, float most_cells)
{
    return size / mt_clamp(roundf(size / wanted), 4, most_cells);
}

mt_bilateral mt_bilateral_plan(mt_rect frame, float width, float range, float detail)
{
    const float wanted = MAX(width, 0.5f);
    const float spacing = MAX(spacing_for((float)frame.width, wanted, 3000),
                              spacing_for((float)frame.height, wanted, 3000));
    const float step = spacing_for(100, range, 50), per_level = 1 / step;
    return (mt_bilateral){{spacing, 1 / spacing, per_level, (int)ceilf(100 * per_level) + 1,
                           -4 * detail * step / (spacing * spacing)}};
}

static int survey_halo(const mt_bilateral *filter)
{
    return (int)filter->args.spacing + 2;
}

mt_bilateral mt_bilateral_commit(mt_piece *piece, float width, float range, float detail)
{
    mt_bilateral filter = mt_bilateral_plan(mt_signal_frame(&piece->in), width, range, detail);
    const float spacing = filter.args.spacing;
    piece->footprint = MT_FOOTPRINT_LOCAL;
    if (spacing >= LEAST_KEPT_SPACING)
        filter.kept = mt_piece_device_table(
            piece, nodes_for(&filter.args, mt_signal_frame(&piece->in)), filter.args.levels);
    else
        piece->halo = (int)((BLUR_REACH + 2) * spacing) + 2;
    piece->surveys = filter.kept.data != NULL;
    mt_piece_forecast(piece, (mt_forecast){.survey_halo = survey_halo(&filter)});
    return filter;
}

gboolean mt_bilateral_analyse(mt_piece *piece, const mt_bilateral *filter,
                              void (*process)(mt_tile *tile), void (*process_cl)(mt_tile *tile),
                              GError **error)
{
    const mt_survey survey = {
        .halo = survey_halo(filter), .process = process, .process_cl = process_cl};
    return !filter->kept.data || mt_piece_survey(piece, &survey, NULL, error);
}

/* What bilateral_gather_down() adds for a run of one row. All its pixels visit each level that one
 * of them needs, so that it vectorises; the others add zero. */
static void gather_run(mt_io io, const bilateral_args args, mt_rect run, int node)
{
    float places[RUN];
    int lowest = args.levels, highest = 0;
    for (int i = 0; i < run.width; i++) {
        places[i] = bilateral_level(&args, mt_sample(io.in, 0, run.x, run.y)[i]);
        lowest = mt_imin(lowest, (int)places[i]);
        highest = mt_imax(highest, (int)places[i]);
    }
    const float weight = bilateral_tent((float)run.y * args.per_pixel, node);
    for (int level = lowest; level <= MIN(highest + 1, args.levels - 1); level++) {
        float *sums = mt_sample(io.out, level, run.x, node);
        MT_FOR_EACH_COLUMN (((mt_rect){.width = run.width}), i)
            sums[i] += weight * bilateral_tent(places[i], level);
    }
}

static void gather_down_on_cpu(mt_io io, const bilateral_args *a)
{
    const mt_rect all = io.out.rect;
    MT_FOR_EACH_ROW (all, node) {
        for (int level = 0; level < a->levels; level++)
            memset(mt_sample(io.out, level, all.x, node), 0, all.width * sizeof(float));
        const bilateral_span rows = bilateral_pixels(a, node, io.in.rect.y, io.in.rect.height);
        for (int y = rows.first; y <= rows.last; y++)
            for (int x = 0; x < all.width; x += RUN)
                gather_run(io, *a, (mt_rect){all.x + x, y, MIN(all.width - x, RUN), 1}, node);
    }
}

static mt_image gather(mt_tile *tile, mt_target target, const bilateral_args *a, mt_image lightness,
                       mt_rect nodes)
{
    const mt_image grid = mt_tile_scratch(tile, nodes, a->levels);
    const mt_image columns = mt_tile_scratch(
        tile, (mt_rect){lightness.rect.x, nodes.y, lightness.rect.width, nodes.height}, a->levels);
    const mt_io down = {lightness, columns};
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, bilateral_gather_down, a, columns.rect, down);
    else
        gather_down_on_cpu(down, a);
    MT_RUN(target, tile, bilateral_gather_across, a, nodes, (mt_io){columns, grid});
    mt_tile_release(tile, columns);
    return grid;
}

/* The first node at or after a pixel. The last tile also gets the node that lies past it. */
static int node_from(const bilateral_args *a, int pixel, int size)
{
    return (int)ceilf((float)pixel * a->per_pixel) + (pixel == size);
}

void mt_bilateral_gather(mt_tile *tile, mt_target target, const mt_bilateral *filter,
                         mt_image lightness)
{
    const bilateral_args *a = &filter->args;
    const mt_rect share = tile->out.rect, frame = mt_signal_frame(&tile->piece->in);
    const int x = node_from(a, share.x, frame.width), y = node_from(a, share.y, frame.height);
    const mt_rect nodes = {x, y, node_from(a, share.x + share.width, frame.width) - x,
                           node_from(a, share.y + share.height, frame.height) - y};
    if (!mt_rect_is_empty(nodes))
        mt_tile_deposit(tile, gather(tile, target, a, lightness, nodes), filter->kept);
}

void mt_bilateral_run(mt_tile *tile, mt_target target, const mt_bilateral *filter,
                      mt_image lightness, mt_image out)
{
    const bilateral_args *a = &filter->args;
    const mt_rect nodes = nodes_for(a, out.rect),
                  inner = mt_rect_grow(nodes, -BLUR_REACH, -BLUR_REACH);
    const mt_image counts = filter->kept.data
                                ? mt_image_crop(mt_tile_table(tile, filter->kept), nodes)
                                : gather(tile, target, a, lightness, nodes);
    const mt_image grid =
        filter->kept.data ? mt_tile_scratch(tile, inner, a->levels) : mt_image_crop(counts, inner);
    mt_wavelet_blur(tile, target, 0, 0, counts, grid);
    MT_RUN(target, tile, bilateral_differentiate, a, inner, (mt_io){.out = grid});
    MT_RUN(target, tile, bilateral_slice, a, out.rect, (mt_io){lightness, out, grid});
    mt_tile_release(tile, grid);
}
