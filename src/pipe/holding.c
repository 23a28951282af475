/* Every analysis and every halo computes what lies before it again, back to the last held stage.
 * Holding a stage ends that, and takes a whole picture of floats. What follows a held stage does
 * not depend on how it was reached, so the best plan is found from the end backwards. */
#include "pipe/holding.h"

#include "imageio/metadata.h"
#include "pipe/pull.h"

enum {
    /* In cycles for a sample. Writing and reading it takes a quarter of this; the rest is what its
     * memory is worth. */
    HOLDING_WORK = 20,
    WIDE_HALO = 32,
    /* In the CPU's cycles for a pixel: what a GPU does in the time that one goes down and up. */
    TRANSFER_WORK = 2000,
};

/* The best plan for the rest of the chain, from a held stage. */
typedef struct {
    mt_estimate estimate;
    int next; /* the next stage to hold, or 0 */
    gboolean overwrites;
} subplan;

static gboolean is_whole(const mt_pipe *pipe, int node)
{
    return mt_pipe_node(pipe, node)->piece.footprint == MT_FOOTPRINT_WHOLE;
}

static gboolean must_hold(const mt_pipe *pipe, int stage)
{
    const mt_node *node = mt_pipe_node(pipe, stage);
    return node->piece.keep_input || node->wants_input || is_whole(pipe, stage) ||
           is_whole(pipe, stage - 1);
}

static gboolean may_overwrite(const mt_pipe *pipe, int stage)
{
    const mt_piece *piece = &mt_pipe_node(pipe, stage)->piece;
    return stage > 0 && piece->can_overwrite && !mt_pipe_node(pipe, stage)->wants_input &&
           piece->footprint == MT_FOOTPRINT_LOCAL &&
           mt_held_size(pipe, stage) / sizeof(float) < G_MAXINT;
}

/* Only these are tried, so that a plain edit is planned in no time. */
static gboolean is_worth_trying(const mt_pipe *pipe, int stage)
{
    const mt_piece *piece = &mt_pipe_node(pipe, stage)->piece;
    gboolean follows_heavy_work = FALSE;
    for (int i = 0; i < stage; i++)
        follows_heavy_work |= mt_pipe_node(pipe, i)->piece.work > 0;
    return may_overwrite(pipe, stage) || mt_pipe_node(pipe, stage - 1)->piece.work > 0 ||
           (follows_heavy_work &&
            (mt_node_surveys(mt_pipe_node(pipe, stage)) || piece->halo >= WIDE_HALO));
}

static mt_estimate one_after_another(mt_estimate a, mt_estimate b)
{
    return (mt_estimate){a.time + b.time, MAX(a.memory, b.memory)};
}

void mt_piece_forecast(mt_piece *piece, mt_forecast forecast)
{
    mt_forecast *own = &((mt_node *)piece)->forecast;
    own->survey_halo = MAX(own->survey_halo, forecast.survey_halo);
    own->table_bytes += forecast.table_bytes;
}

/* A node that blends has none of its own. */
static mt_forecast forecast_of(const mt_node *node)
{
    return node->is_analysed ? (mt_forecast){0} : (node->inner ? node->inner : node)->forecast;
}

static mt_estimate analysis_of(const mt_pipe *pipe, int stage)
{
    const mt_node *node = mt_pipe_node(pipe, stage);
    if (!mt_node_surveys(node))
        return (mt_estimate){0};
    const mt_survey typical = {
        .halo = MAX(MIN(node->piece.halo, WIDE_HALO), forecast_of(node).survey_halo),
        .scratch_planes = node->piece.scratch_planes};
    const mt_pass pass = {stage, mt_signal_frame(&node->piece.in), &typical, node};
    mt_estimate estimate = mt_estimate_pass(pipe, &pass);
    estimate.time *= node->piece.surveys;
    /* What the analysis takes for itself may last through its surveys. */
    estimate.memory += node->piece.analysis_bytes;
    return mt_check_budget(pipe, estimate.memory, NULL) ? estimate
                                                        : (mt_estimate){INFINITY, estimate.memory};
}

static mt_estimate filling(const mt_pipe *pipe, int stage)
{
    const mt_pass pass = {stage, mt_signal_frame(mt_pipe_signal(pipe, stage)),
                          .target_size = mt_held_size(pipe, stage)};
    mt_estimate estimate = mt_estimate_pass(pipe, &pass);
    estimate.time += HOLDING_WORK * pass.target_size / sizeof(float);
    return estimate;
}

static mt_estimate overwriting(const mt_pipe *pipe, int stage)
{
    const mt_piece *piece = &mt_pipe_node(pipe, stage)->piece;
    return mt_estimate_work(pipe, (double)piece->work * piece->in.width * piece->in.height,
                            mt_scratch_size(piece, mt_signal_frame(&piece->in), TRUE));
}

/* The least time may not be had with the least memory; `best` keeps both. */
static void consider(subplan *best, subplan other)
{
    const double memory = MIN(best->estimate.memory, other.estimate.memory);
    if (other.estimate.time < best->estimate.time)
        *best = other;
    best->estimate.memory = memory;
}

static subplan best_subplan(mt_pipe pipe, int start, const mt_pass *last, const gboolean *is_stop,
                            const subplan *subplans)
{
    pipe.start = start;
    for (int stage = 0; stage < mt_pipe_end(&pipe); stage++)
        pipe.table_size += forecast_of(mt_pipe_node(&pipe, stage)).table_bytes;
    subplan best = {{INFINITY, INFINITY}};
    mt_estimate analyses = {0};
    for (int stage = start; stage < mt_pipe_end(&pipe); stage++) {
        if (stage > start && is_stop[stage]) {
            consider(&best,
                     (subplan){one_after_another(one_after_another(analyses, filling(&pipe, stage)),
                                                 subplans[stage].estimate),
                               stage});
            if (must_hold(&pipe, stage))
                return best;
        }
        analyses = one_after_another(analyses, analysis_of(&pipe, stage));
        if (stage == start && is_stop[stage + 1] && may_overwrite(&pipe, stage))
            consider(&best, (subplan){one_after_another(
                                          one_after_another(analyses, overwriting(&pipe, stage)),
                                          subplans[stage + 1].estimate),
                                      stage + 1, TRUE});
    }
    consider(&best, (subplan){one_after_another(analyses, mt_estimate_pass(&pipe, last))});
    return best;
}

/* A device computes faster than it copies, so it holds a stage only where analyses would repeat
 * very heavy work. */
static void hold_for_device(mt_pipe *pipe)
{
    double work = 0;
    for (int stage = pipe->start; stage < mt_pipe_end(pipe); stage++) {
        mt_node *node = mt_pipe_node(pipe, stage);
        node->holds_input |= work * mt_node_surveys(node) > TRANSFER_WORK;
        work = (node->holds_input ? 0 : work) + node->piece.work;
    }
}

/* Of a photo that was opened without its pixels; or NULL. */
static const mt_budget *exceeded_budget(const mt_photo *photo)
{
    return photo->metadata && mt_budget_is_exceeded(&photo->metadata->decoding)
               ? &photo->metadata->decoding
               : NULL;
}

gboolean mt_plan_holding(mt_pipe *pipe, const mt_pass *last, GError **error)
{
    /* Given tiles are meant to be used. */
    const gboolean is_free = !pipe->context->tile_size && !mt_pipe_device(pipe);
    const int end = mt_pipe_end(pipe);
    g_autofree gboolean *is_stop = g_new0(gboolean, end + 1);
    gboolean has_choice = FALSE;
    for (int stage = 0; stage < end; stage++)
        mt_pipe_node(pipe, stage)->overwrites = FALSE;
    for (int stage = pipe->start + 1; stage < end; stage++) {
        mt_pipe_node(pipe, stage)->holds_input = must_hold(pipe, stage);
        is_stop[stage] = must_hold(pipe, stage) || (is_free && is_worth_trying(pipe, stage));
        has_choice |= is_stop[stage] && !must_hold(pipe, stage);
    }
    is_stop[end] = is_free && end > 0 && may_overwrite(pipe, end - 1);
    if (mt_pipe_device(pipe) && !pipe->context->memory)
        hold_for_device(pipe);
    const mt_budget *decoding = exceeded_budget(pipe->photo);
    if (!has_choice && !pipe->context->memory && !decoding)
        return TRUE;

    g_autofree subplan *subplans = g_new0(subplan, end + 1);
    for (int stage = end; stage >= pipe->start; stage--)
        if (is_stop[stage] || stage == pipe->start)
            subplans[stage] = best_subplan(*pipe, stage, last, is_stop, subplans);
    for (int stage = pipe->start; subplans[stage].next; stage = subplans[stage].next) {
        if (subplans[stage].overwrites)
            mt_pipe_node(pipe, stage)->overwrites = TRUE;
        else
            mt_pipe_node(pipe, subplans[stage].next)->holds_input = TRUE;
    }
    const double needed = subplans[pipe->start].estimate.memory;
    return decoding ? mt_refuse_memory(MAX(needed, decoding->needed), decoding->limit, error)
                    : mt_check_budget(pipe, needed, error);
}
