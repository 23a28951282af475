/* The analysis gathers one level of the pyramid, and builds and collapses all coarser ones. A tile
 * then needs only the levels below that one, and so a small halo. */
#include "laplacian.h"

#include "metol/analysis.h"
#include "metol/device.h"
#include "metol/filters/planes.h"
#include "metol/filters/pyramid.h"

enum {
    KEPT_LEVEL = 3,
    MOST_LEVELS = 16,
    PLANES = LAPLACIAN_PIVOTS + 1,
    /* In samples of any level: from this far past the picture on, the level only repeats itself. */
    MARGIN = 4,
    STRIP = 32, /* rows of the finest level that the CPU has in its cache at a time */
};

static mt_rect level_frame(const mt_piece *piece, int level, int margin)
{
    return mt_rect_grow(mt_rect_reduce(mt_signal_frame(&piece->in), level), margin, margin);
}

void laplacian_commit(local_laplacian *filter, mt_piece *piece, laplacian_args args)
{
    const mt_rect kept = level_frame(piece, KEPT_LEVEL, MARGIN);
    *filter = (local_laplacian){args, mt_piece_device_table(piece, kept, PLANES)};
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = 16;
    piece->analysis_bytes = 3.0 * PLANES * sizeof(float) * kept.width * kept.height;
}

static int strip_height(mt_target target, mt_rect rect)
{
    return target == MT_ON_CPU ? STRIP : rect.height;
}

static mt_image first_level(mt_tile *tile, mt_target target, laplacian_args args, mt_rect rect)
{
    const mt_image level = mt_tile_scratch(tile, rect, PLANES);
    const int rows = strip_height(target, rect);
    for (int y = rect.y; y < rect.y + rect.height; y += rows) {
        const mt_rect strip = mt_rect_intersect(rect, (mt_rect){rect.x, y, rect.width, rows});
        const mt_io io = {tile->in, mt_tile_scratch(tile, mt_pyramid_finer(strip), 1)};
        for (args.pivot = 0; args.pivot < PLANES; args.pivot++) {
            if (args.pivot < LAPLACIAN_PIVOTS)
                MT_RUN(target, tile, laplacian_remap, &args, io.out.rect, io);
            else
                MT_RUN(target, tile, laplacian_load, &args, io.out.rect, io);
            mt_pyramid_reduce(tile, target, io.out,
                              mt_image_planes(mt_image_crop(level, strip), args.pivot, 1));
        }
        mt_tile_release(tile, io.out);
    }
    return level;
}

static mt_image next_level(mt_tile *tile, mt_target target, mt_image finer, mt_rect rect)
{
    const mt_image level = mt_tile_scratch(tile, rect, PLANES);
    mt_pyramid_reduce(tile, target, finer, level);
    return level;
}

static mt_image expand(mt_tile *tile, mt_target target, mt_image coarser, mt_rect rect)
{
    return mt_pyramid_expand(tile, target, mt_image_planes(coarser, 0, LAPLACIAN_PIVOTS), rect);
}

/* Past `expandable`, the expansion repeats its edge. */
static void collapse(mt_tile *tile, mt_target target, mt_image coarser, mt_image level,
                     mt_rect expandable)
{
    const local_laplacian *filter = tile->piece->data;
    const mt_io io = {.out = level, expand(tile, target, coarser, level.rect)};
    mt_tile_repeat_edges(tile, io.aux, mt_rect_intersect(level.rect, expandable));
    MT_RUN(target, tile, laplacian_collapse, &filter->args, level.rect, io);
    mt_tile_release(tile, io.aux);
}

/* ---- Analysis ---- */

static void gather(mt_tile *tile, mt_target target)
{
    const local_laplacian *filter = tile->piece->data;
    const mt_rect third = mt_rect_reduce(tile->out.rect, KEPT_LEVEL),
                  second = mt_pyramid_finer(third);
    if (mt_rect_is_empty(third))
        return;
    const mt_image first = first_level(tile, target, filter->args, mt_pyramid_finer(second));
    mt_tile_deposit(tile, next_level(tile, target, next_level(tile, target, first, second), third),
                    filter->kept);
}

MT_DEFINE_HOOKS(gather_hook, gather)

/* darktable pads the picture by one sample of the top level, and each level repeats its outermost
 * samples from those inside. At the top levels, that reaches the picture. */
static mt_rect inside_padding(const mt_piece *piece, int level, int top)
{
    const int padding = 1 << (top - level);
    return level_frame(piece, level, padding - 1);
}

static mt_rect expandable_part(mt_rect inside)
{
    return (mt_rect){inside.x, inside.y, (inside.width - 1) | 1, (inside.height - 1) | 1};
}

static void collapse_coarse_levels(mt_tile *tile, mt_target target)
{
    const mt_piece *piece = tile->piece;
    const local_laplacian *filter = piece->data;
    const int top = MAX((int)g_bit_storage(MIN(piece->in.width, piece->in.height)) - 2, KEPT_LEVEL);
    mt_image levels[MOST_LEVELS] = {0};
    for (int l = KEPT_LEVEL; l <= top; l++) {
        levels[l] = mt_tile_scratch(tile, level_frame(piece, l, 2 * MARGIN + 3), PLANES);
        const mt_rect known =
            mt_rect_intersect(level_frame(piece, l, MARGIN), inside_padding(piece, l, top));
        if (l == KEPT_LEVEL)
            mt_copy(tile, target, mt_tile_table(tile, filter->kept),
                    mt_image_crop(levels[l], known), 1);
        else
            mt_pyramid_reduce(tile, target, levels[l - 1], mt_image_crop(levels[l], known));
        mt_tile_repeat_edges(tile, levels[l], known);
        levels[l].rect = level_frame(piece, l, MARGIN);
    }
    MT_RUN(target, tile, laplacian_top, &filter->args, levels[top].rect,
           (mt_io){.out = levels[top]});
    for (int l = top - 1; l >= KEPT_LEVEL; l--)
        collapse(tile, target, levels[l + 1], levels[l],
                 expandable_part(inside_padding(piece, l, top)));
    mt_tile_deposit(tile, levels[KEPT_LEVEL], filter->kept);
}

MT_DEFINE_HOOKS(collapse_hook, collapse_coarse_levels)

gboolean laplacian_analyse(mt_piece *piece, GError **error)
{
    const int margin = MARGIN << KEPT_LEVEL;
    const mt_survey survey = {.halo = 14,
                              .process = gather_hook,
                              .process_cl = gather_hook_cl,
                              .area = level_frame(piece, 0, margin)};
    return mt_piece_survey(piece, &survey, NULL, error) &&
           mt_piece_derive(piece, collapse_hook, collapse_hook_cl, error);
}

/* ---- Tiles ---- */

void laplacian_run(mt_tile *tile, mt_target target, const local_laplacian *filter)
{
    const mt_rect all = tile->out.rect, halves = mt_pyramid_coarser(all),
                  quarters = mt_pyramid_coarser(halves);
    const mt_image first = first_level(tile, target, filter->args, mt_pyramid_finer(quarters));
    const mt_image second = next_level(tile, target, first, quarters);
    collapse(tile, target, mt_tile_table(tile, filter->kept), second, quarters);
    collapse(tile, target, second, mt_image_crop(first, halves), halves);

    const int rows = strip_height(target, all);
    for (int y = all.y; y < all.y + all.height; y += rows) {
        const mt_rect strip = mt_rect_intersect(all, (mt_rect){all.x, y, all.width, rows});
        const mt_io io = mt_tile_io(tile, expand(tile, target, first, strip));
        MT_RUN(target, tile, laplacian_finish, &filter->args, strip, io);
        mt_tile_release(tile, io.aux);
    }
}
