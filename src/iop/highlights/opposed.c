#include "opposed.h"

enum {
    FEWEST_VOTES = 100
};

/* Most of a picture has nothing clipped, and the CPU skips it. */
static gboolean any_reaches(mt_image image, int plane, mt_rect area, float level)
{
    int found = 0;
    MT_FOR_EACH_ROW (area, y) {
#pragma omp simd reduction(| : found)
        for (int x = area.x; x < area.x + area.width; x++)
            found |= mt_at(image, plane, x, y) >= level;
        if (found)
            return TRUE;
    }
    return FALSE;
}

void opposed_process(mt_io io, const highlights_args *args)
{
    const float lowest_clip = mt_least(args->clip);
    MT_FOR_EACH_ROW (io.out.rect, y) {
        const mt_rect row = mt_rect_row(io.out.rect, y);
        if (any_reaches(io.in, 0, row, lowest_clip))
            MT_RUN_STEP(opposed_inpaint, row, io, args);
        else
            MT_FOR_EACH_COLUMN (row, x)
                mt_set(io.out, 0, x, y, mt_max(mt_at(io.in, 0, x, y), 0.0f));
    }
}

/* Finds the tile's cells that are near clipped ones, and makes room for the votes. */
static mt_io map_cells(mt_tile *tile, mt_target target)
{
    const highlights_args *args = tile->piece->data;
    const mt_rect area = tile->out.rect;
    const int left = area.x / OPPOSED_CELL, right = (area.x + area.width - 1) / OPPOSED_CELL;
    const int top = area.y / OPPOSED_CELL, bottom = (area.y + area.height - 1) / OPPOSED_CELL;
    const mt_rect cells = {left, top, right - left + 1, bottom - top + 1};
    const mt_rect around = mt_rect_grow(cells, OPPOSED_REACH, OPPOSED_REACH);
    mt_io io = {tile->in, mt_tile_scratch(tile, area, 2), mt_tile_scratch(tile, around, 2)};
    MT_STEP_ON(target, tile, opposed_mark, around, io, args);
    MT_STEP_ON(target, tile, opposed_spread, cells, io, args);
    io.aux.rect = cells;
    return io;
}

static void vote(mt_tile *tile)
{
    const highlights_args *args = tile->piece->data;
    if (!any_reaches(tile->in, 0, tile->in.rect, mt_least(args->clip)))
        return;
    const mt_io io = map_cells(tile, MT_ON_CPU);
    MT_FOR_EACH_ROW (io.out.rect, y) {
        if (!any_reaches(io.aux, OPPOSED_NEAR, mt_rect_row(io.aux.rect, y / OPPOSED_CELL), 1))
            continue;
        const mt_rect row = mt_rect_row(io.out.rect, y);
        MT_RUN_STEP(opposed_vote, row, io, args);
        mt_tile_tally(tile, mt_image_crop(io.out, row));
    }
}

static void vote_cl(mt_tile *tile)
{
    const highlights_args *args = tile->piece->data;
    const mt_io io = map_cells(tile, MT_ON_DEVICE);
    MT_LAUNCH_STEP(tile, opposed_vote, io.out.rect, io, args);
    mt_tile_tally(tile, io.out);
}

static float mean_of(mt_tally tally)
{
    return tally.count > FEWEST_VOTES
               ? (float)((double)tally.sum / MT_TALLY_ONE / (double)tally.count)
               : 0;
}

gboolean opposed_measure_chroma(mt_piece *piece, highlights_args *args, GError **error)
{
    static const mt_survey survey = {OPPOSED_CELL * (OPPOSED_REACH + 1), 2.25f, vote, vote_cl, 3};
    mt_tally tallies[3];
    if (!mt_piece_survey(piece, &survey, tallies, error))
        return FALSE;
    args->chroma = mt_rgb_of(mean_of(tallies[0]), mean_of(tallies[1]), mean_of(tallies[2]));
    mt_piece_log(piece, MT_LOG_PIPE, "opposed chroma %.9g %.9g %.9g from %d %d %d photosites",
                 args->chroma.r, args->chroma.g, args->chroma.b, (int)tallies[0].count,
                 (int)tallies[1].count, (int)tallies[2].count);
    return TRUE;
}
