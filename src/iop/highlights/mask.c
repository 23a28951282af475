/* The raster mask that later modules may take. */
#include "metol/analysis.h"
#include "metol/filters/blur.h"
#include "metol/filters/planes.h"

#include "kernels/mask.h"
#include "method.h"

enum {
    REACH = 4 /* of its blur */
};

void mask_commit(mt_piece *piece, float threshold)
{
    highlights_data *d = piece->data;
    d->mask = mt_piece_give(piece, MT_PORT_MASK, mt_signal_frame(&piece->in), 1);
    d->mask_level = mt_rgb_max(mt_scale(mt_rgb_from(piece->in.white), 0.95f * threshold), 0.5f);
}

/* A survey's tile has no output, so it is lent one for the method to fill. */
static mt_image reconstructed(mt_tile *tile, mt_target target, mt_rect rect)
{
    const mt_piece *piece = tile->piece;
    const mt_image own = tile->out;
    const mt_image result = piece->footprint == MT_FOOTPRINT_POINT
                                ? mt_image_crop(tile->in, rect)
                                : mt_tile_scratch(tile, rect, piece->in.planes);
    tile->out = result;
    ((const highlights_data *)piece->data)->method(tile, target);
    tile->out = own;
    return result;
}

static void fill_tile(mt_tile *tile, mt_target target)
{
    const highlights_data *d = tile->piece->data;
    const mt_rect own = tile->out.rect;
    const mt_rect reach = mt_rect_intersect(mt_rect_grow(own, REACH, REACH), d->mask->planes.rect);
    const mt_io io = {reconstructed(tile, target, reach), mt_tile_scratch(tile, reach, 1)};
    const excess_args a = {.cfa = tile->piece->in.cfa, .level = d->mask_level};
    const mt_blur blur = mt_blur_truncated(1, REACH);
    const mt_image mask = mt_image_crop(io.out, own);
    tile->program = "kernels/mask.cl";
    if (tile->piece->in.planes == 3)
        MT_RUN(target, tile, excess_of_rgb, &a, reach, io);
    else
        MT_RUN(target, tile, excess_of_site, &a, reach, io);
    mt_blur_run(tile, target, &blur, io.out, mask);
    mt_limit(tile, target, mask, mask, 0, 1);
    mt_tile_deposit(tile, mask, d->mask->planes);
}

MT_DEFINE_HOOKS(fill, fill_tile)

gboolean mask_analyse(mt_piece *piece, GError **error)
{
    const highlights_data *d = piece->data;
    const mt_survey survey = {.halo = REACH + piece->halo,
                              .process = fill,
                              .process_cl = fill_cl,
                              .is_one_tile = piece->footprint == MT_FOOTPRINT_WHOLE};
    return !d->mask->planes.data || mt_piece_survey(piece, &survey, NULL, error);
}
