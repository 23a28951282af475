#include "metol/analysis.h"

#include "kernels/greens.h"
#include "stage.h"

static greens_args args_for(const mt_piece *piece, float value)
{
    return (greens_args){mt_cfa_colour(&piece->in.cfa, 0, 0) != 1, value};
}

static void vote(mt_tile *tile, mt_target target)
{
    const greens_args args = args_for(tile->piece, 0);
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->out.rect, 2)};
    MT_RUN(target, tile, greens_vote, &args, io.out.rect, io);
    mt_tile_tally(tile, io.out);
}

MT_DEFINE_HOOKS(votes, vote)

static gboolean compare_means(demosaic_stage *stage, mt_piece *piece, GError **error)
{
    mt_tally rows[2];
    /* darktable compares the whole pairs of rows and columns that the export needs. */
    mt_rect area = demosaic_exported(piece);
    area.width = MAX(area.width & ~1, 1);
    area.height = MAX(area.height & ~1, 1);
    const mt_survey survey = {.process = votes, .process_cl = votes_cl, .bins = 2, .area = area};
    if (!mt_piece_survey(piece, &survey, rows, error))
        return FALSE;
    stage->measure = 1;
    if (rows[0].sum > 0 && rows[1].sum > 0)
        stage->measure = (float)((double)rows[1].sum / (double)rows[1].count *
                                 (double)rows[0].count / (double)rows[0].sum);
    mt_piece_log(piece, MT_LOG_PIPE, "the greens' ratio is %.9g", stage->measure);
    return TRUE;
}

static void scale(const demosaic_job *job)
{
    const greens_args args = args_for(job->tile->piece, job->stage->measure);
    DEMOSAIC_STEP(job, greens_scale, job->out.rect, ((mt_io){job->in, job->out}), &args);
}

static void level(const demosaic_job *job)
{
    const mt_piece *piece = job->tile->piece;
    const greens_args args = args_for(piece, 0.0001f * (float)piece->photo->iso);
    DEMOSAIC_STEP(job, greens_level, job->out.rect, ((mt_io){job->in, job->out}), &args);
}

const demosaic_stage match_green_means = {
    .run = scale, .gives_mosaic = TRUE, .analyse = compare_means};
const demosaic_stage match_greens_locally = {
    .run = level, .halo_x = 2, .halo_y = 2, .gives_mosaic = TRUE};
