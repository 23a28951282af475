#include "radius.h"

#include "metol/analysis.h"

#include "kernels/radius.h"
#include "stage.h"

static radius_args args_for(const mt_piece *piece)
{
    const mt_cfa *cfa = &piece->in.cfa;
    const mt_rgb balance = mt_rgb_max(mt_rgb_from(piece->in.balance), 1);
    radius_args args = {*cfa,
                        {1 / balance.r, 1 / balance.g, 1 / balance.b},
                        mt_rect_grow(demosaic_exported(piece), -4, -4),
                        .x = mt_cfa_colour(cfa, 0, 0) != 1};
    if (cfa->period == 6) {
        /* darktable's search for a solitary green ends a row too low. */
        const xtrans_args cell = xtrans_args_for(cfa);
        args.x = cell.x;
        args.y = cell.y + 1;
    }
    return args;
}

static void vote(mt_tile *tile, mt_target target)
{
    const radius_args args = args_for(tile->piece);
    const mt_rect area = mt_rect_intersect(tile->out.rect, args.area);
    if (mt_rect_is_empty(area))
        return;
    const mt_rect groups = {area.x, 0, area.width, (area.height + RADIUS_ROWS - 1) / RADIUS_ROWS};
    const mt_image counts = mt_tile_scratch(tile, tile->in.rect, 1);
    const mt_image ratios = mt_tile_scratch(tile, area, 1);
    const mt_image ballots = mt_tile_scratch(tile, groups, 2);
    tile->program = "kernels/capture.cl";
    MT_RUN(target, tile, radius_unbalance, &args, counts.rect, (mt_io){tile->in, counts});
    if (args.cfa.period != 6)
        MT_RUN(target, tile, radius_bayer, &args, area, (mt_io){counts, ratios});
    else
        MT_RUN(target, tile, radius_xtrans, &args, area, (mt_io){counts, ratios});
    MT_RUN(target, tile, radius_vote, &args, groups, (mt_io){ratios, ballots});
    mt_tile_tally(tile, ballots);
}

MT_DEFINE_HOOKS(votes, vote)

gboolean demosaic_measure_radius(mt_piece *piece, float *radius, GError **error)
{
    *radius = 0.5f;
    if (MIN(piece->exported.width, piece->exported.height) <= 200) /* too few pairs */
        return TRUE;
    mt_tally tallies[RADIUS_BINS];
    const mt_survey survey = {
        .halo = 4, .process = votes, .process_cl = votes_cl, .bins = RADIUS_BINS};
    if (!mt_piece_survey(piece, &survey, tallies, error))
        return FALSE;
    int least = 0;
    while (least < RADIUS_BINS - 1 && tallies[least].count == 0)
        least++;
    *radius = 0.01f * (float)least;
    return TRUE;
}
