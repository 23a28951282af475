/* Inpaint opposed; kernels/opposed.h explains it. */
#include "metol/analysis.h"
#include "metol/filters/planes.h"

#include "sparse.h"

static const highlights_args *args_of(const mt_tile *tile)
{
    return &((const highlights_data *)tile->piece->data)->args;
}

void opposed_inpaint_into(mt_tile *tile, mt_target target, mt_image out)
{
    const highlights_args *args = args_of(tile);
    const mt_io io = {tile->in, out};
    SPARSE_STEP_ON(target, tile, opposed_inpaint, io, args, args, 0);
}

static gboolean any_clipped(const mt_tile *tile, mt_rect area)
{
    const highlights_args *args = args_of(tile);
    for (int c = 0; c < tile->in.layout.planes; c++)
        if (any_reaches(tile->in, c, area, mt_least(args->clip)))
            return TRUE;
    return FALSE;
}

MT_INLINE mt_rgb without_negatives(mt_rgb p, const highlights_args *args G_GNUC_UNUSED)
{
    return mt_rgb_max(p, 0.0f);
}

void opposed_process(mt_tile *tile, mt_target target)
{
    const highlights_args *args = args_of(tile);
    if (args->cfa.period)
        opposed_inpaint_into(tile, target, tile->out);
    else if (target == MT_ON_DEVICE || any_clipped(tile, tile->in.rect))
        MT_RUN(target, tile, opposed_inpaint_rgb, args, tile->out, tile->out);
    else
        MT_RUN_FORMULA(without_negatives, tile->in, tile->out, args);
}

/* Finds the tile's cells that are near clipped ones, and makes room for the votes. */
static mt_io map_cells(mt_tile *tile, mt_target target)
{
    const highlights_args *args = args_of(tile);
    const mt_rect area = tile->out.rect;
    const int left = area.x / OPPOSED_CELL, right = (area.x + area.width - 1) / OPPOSED_CELL;
    const int top = area.y / OPPOSED_CELL, bottom = (area.y + area.height - 1) / OPPOSED_CELL;
    const mt_rect cells = {left, top, right - left + 1, bottom - top + 1};
    const mt_rect around = mt_rect_grow(cells, OPPOSED_REACH, OPPOSED_REACH);
    mt_io io = {tile->in, mt_tile_scratch(tile, area, 2 * tile->in.layout.planes),
                mt_tile_scratch(tile, around, 2)};
    if (args->cfa.period)
        MT_RUN(target, tile, opposed_mark, args, around, io);
    else
        MT_RUN(target, tile, opposed_mark_rgb, args, around, io);
    MT_RUN(target, tile, opposed_spread, args, cells, io);
    io.aux.rect = cells;
    return io;
}

static void vote_in(mt_tile *tile, mt_target target, mt_io io, mt_rect area)
{
    const highlights_args *args = args_of(tile);
    if (args->cfa.period) {
        MT_RUN(target, tile, opposed_choose_voters, args, area, io);
        if (target == MT_ON_CPU && !any_reaches(io.out, 0, area, 0))
            return;
        MT_RUN(target, tile, opposed_vote, args, area, io);
    } else {
        MT_RUN(target, tile, opposed_vote_rgb, args, area, io);
    }
    for (int plane = 0; plane < io.out.layout.planes; plane += 2)
        mt_tile_tally(tile, mt_image_crop(mt_image_planes(io.out, plane, 2), area));
}

static void vote(mt_tile *tile)
{
    if (!any_clipped(tile, tile->in.rect))
        return;
    const mt_io io = map_cells(tile, MT_ON_CPU);
    FOR_EACH_PATCH (io.out.rect, SPARSE_WIDTH, patch)
        if (any_reaches(io.aux, OPPOSED_NEAR, mt_rect_cells(patch, OPPOSED_CELL), 1))
            vote_in(tile, MT_ON_CPU, io, patch);
}

static void vote_cl(mt_tile *tile)
{
    vote_in(tile, MT_ON_DEVICE, map_cells(tile, MT_ON_DEVICE), tile->out.rect);
}

static float mean_of(mt_tally tally, int too_few)
{
    return tally.count > too_few ? (float)((double)tally.sum / MT_TALLY_ONE / (double)tally.count)
                                 : 0;
}

gboolean opposed_analyse(mt_piece *piece, GError **error)
{
    highlights_args *args = &((highlights_data *)piece->data)->args;
    const mt_survey survey = {.halo = OPPOSED_CELL * (OPPOSED_REACH + 1),
                              .process = vote,
                              .process_cl = vote_cl,
                              .bins = 3};
    mt_tally tallies[3];
    if (!mt_piece_survey(piece, &survey, tallies, error))
        return FALSE;
    const int too_few = args->cfa.period ? 100 : 30;
    args->chroma = mt_rgb_of(mean_of(tallies[0], too_few), mean_of(tallies[1], too_few),
                             mean_of(tallies[2], too_few));
    mt_piece_log(piece, MT_LOG_PIPE, "opposed chroma %.9g %.9g %.9g from %d %d %d photosites",
                 args->chroma.r, args->chroma.g, args->chroma.b, (int)tallies[0].count,
                 (int)tallies[1].count, (int)tallies[2].count);
    return TRUE;
}
