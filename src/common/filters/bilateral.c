#include "common/filters/bilateral.h"

#include "common/filters/wavelets.h"

enum {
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

mt_bilateral mt_bilateral_commit(mt_piece *piece, float width, float range, float detail)
{
    mt_bilateral filter = mt_bilateral_plan(mt_signal_frame(&piece->in), width, range, detail);
    const float spacing = filter.args.spacing;
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->scratch_planes += (float)(filter.args.levels + 1) * (1 + 1 / spacing) / spacing;
    if (spacing >= LEAST_KEPT_SPACING)
        filter.kept = mt_piece_table(piece, nodes_for(&filter.args, mt_signal_frame(&piece->in)),
                                     filter.args.levels);
    else
        piece->halo = (int)((BLUR_REACH + 2) * spacing) + 2;
    piece->surveys = filter.kept.data != NULL;
    return filter;
}

gboolean mt_bilateral_analyse(mt_piece *piece, const mt_bilateral *filter,
                              void (*process)(mt_tile *tile), void (*process_cl)(mt_tile *tile),
                              GError **error)
{
    const mt_survey survey = {(int)filter->args.spacing + 2, piece->scratch_planes, process,
                              process_cl};
    return !filter->kept.data || mt_piece_survey(piece, &survey, NULL, error);
}

static mt_image gather(mt_tile *tile, mt_target target, const bilateral_args *a, mt_image lightness,
                       mt_rect nodes)
{
    const mt_image grid = mt_tile_scratch(tile, nodes, a->levels);
    const mt_image rows = mt_tile_scratch(
        tile, (mt_rect){nodes.x, lightness.rect.y, nodes.width, lightness.rect.height}, a->levels);
    MT_STEP_ON(target, tile, bilateral_gather_across, rows.rect, ((mt_io){lightness, rows}), a);
    MT_STEP_ON(target, tile, bilateral_gather_down, nodes, ((mt_io){rows, grid}), a);
    mt_tile_release(tile, rows);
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
    MT_STEP_ON(target, tile, bilateral_differentiate, inner, ((mt_io){.out = grid}), a);
    MT_STEP_ON(target, tile, bilateral_slice, out.rect, ((mt_io){lightness, out, grid}), a);
    mt_tile_release(tile, grid);
}
