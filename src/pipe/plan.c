/* Every survey and every halo computes what lies before it again, back to the last held stage.
 * Holding a stage ends that, and takes a whole picture of floats. What follows a held stage does
 * not depend on how it was reached, so the best plan is found from the end backwards. */
#include "pipe/plan.h"

#include "imageio/metadata.h"
#include "pipe/cost.h"
#include "pipe/device_transfer.h"

/* In nanoseconds for a sample. Writing and reading it takes about a third of this; the rest is what
 * its memory is worth. */
#define HOLDING_WORK 1.5
/* In a core's nanoseconds for a pixel: what a GPU does in the time that one goes down and up. */
#define TRANSFER_WORK 300

enum {
    TYPICAL_SURVEY_HALO = 32
};

typedef enum {
    NEVER,
    PERHAPS,
    ALWAYS,
} holding;

/* The best way to the end, from a held stage. */
typedef struct {
    mt_estimate estimate;
    mt_action next; /* its first action but for analyses */
} route;

typedef struct {
    const mt_pipe *pipe;
    const mt_pass *last;
    gboolean on_device;
    int start;
    double reserved; /* bytes that the analyses will keep, and those of `last` */
    holding *holds;  /* by stage */
    route *routes;   /* by stage */
} planner;

/* ---- Which stages to consider ---- */

static gboolean must_hold(const mt_pipe *pipe, int stage)
{
    const mt_piece *piece = &mt_pipe_node(pipe, stage)->piece;
    return piece->keep_input || stage == pipe->wanted[0] || stage == pipe->wanted[1] ||
           piece->footprint == MT_FOOTPRINT_WHOLE ||
           mt_pipe_node(pipe, stage - 1)->piece.footprint == MT_FOOTPRINT_WHOLE;
}

/* Tiles of a given size are meant to be used. */
static gboolean is_free_to_choose(const planner *p)
{
    return !p->on_device && !p->pipe->context->tile_size;
}

static gboolean may_overwrite(const planner *p, int stage)
{
    const mt_pipe *pipe = p->pipe;
    const mt_piece *piece = &mt_pipe_node(pipe, stage)->piece;
    return is_free_to_choose(p) && stage > 0 && piece->can_overwrite &&
           piece->footprint == MT_FOOTPRINT_LOCAL && stage != pipe->wanted[0] &&
           stage != pipe->wanted[1] && mt_held_size(pipe, stage) / sizeof(float) < G_MAXINT;
}

/* Holding pays only after some work, and before a node that would repeat it. Other stages are not
 * tried, so that a plain edit is planned in no time. */
static gboolean is_worth_trying(const planner *p, int stage, double work_before)
{
    const mt_node *node = mt_pipe_node(p->pipe, stage);
    const mt_footprint footprint = node->piece.footprint;
    const gboolean repeats = mt_node_surveys(node) ||
                             (footprint == MT_FOOTPRINT_LOCAL && node->piece.halo > 0) ||
                             footprint == MT_FOOTPRINT_WARP;
    return may_overwrite(p, stage) ||
           (repeats && work_before > HOLDING_WORK * node->piece.in.planes / 4);
}

/* On a device, no survey repeats any work if the picture can stay there. Otherwise only
 * very heavy work is worth a trip to the host's memory. */
static gboolean suits_device(const planner *p, int stage, double work_before)
{
    if (!p->on_device || p->pipe->context->memory)
        return FALSE;
    const double repeated = work_before * mt_node_surveys(mt_pipe_node(p->pipe, stage));
    return repeated >
           (mt_device_can_keep(p->pipe, mt_held_size(p->pipe, stage)) ? 0 : TRANSFER_WORK);
}

static void find_candidates(const planner *p)
{
    double work = 0; /* for a pixel, since the last stage that is sure to be held */
    for (int stage = p->start + 1; stage < mt_pipe_end(p->pipe); stage++) {
        const mt_node *before = mt_pipe_node(p->pipe, stage - 1);
        const mt_signal *in = &before->piece.in, *out = &before->piece.out;
        work = work * in->width * in->height / out->width / out->height + before->cost.work;
        if (must_hold(p->pipe, stage) || suits_device(p, stage, work)) {
            p->holds[stage] = ALWAYS;
            work = 0;
        } else if (is_free_to_choose(p) && is_worth_trying(p, stage, work)) {
            p->holds[stage] = PERHAPS;
        }
    }
}

/* ---- Actions, each from a held stage ---- */

static mt_pass whole_pass(const planner *p, int from, int stage)
{
    return (mt_pass){.from = from,
                     .stage = stage,
                     .area = mt_signal_frame(mt_pipe_signal(p->pipe, stage)),
                     .reserved = p->reserved};
}

static mt_action analysing(const planner *p, int from, int stage)
{
    const mt_node *node = mt_pipe_node(p->pipe, stage);
    mt_action action = {.kind = MT_ACTION_ANALYSE, .pass = whole_pass(p, from, stage)};
    if (!mt_node_surveys(node))
        return action;
    const mt_survey typical = {
        .halo = MAX(MIN(node->piece.halo, TYPICAL_SURVEY_HALO), node->forecast.survey_halo)};
    mt_pass survey = action.pass;
    survey.survey = &typical;
    survey.surveyor = node;
    survey.survey_scratch = node->cost.scratch_planes;
    action.estimate = mt_estimate_pass(p->pipe, &survey, &(mt_tiling){0});
    action.estimate.time *= node->piece.surveys;
    /* What the analysis takes for itself may last through its surveys. */
    action.estimate.memory += node->piece.analysis_bytes;
    if (!mt_check_budget(p->pipe, action.estimate.memory, NULL))
        action.estimate.time = INFINITY;
    return action;
}

static mt_action filling(const planner *p, int from, int stage)
{
    mt_action action = {.kind = MT_ACTION_HOLD, .pass = whole_pass(p, from, stage)};
    action.pass.target_size = mt_held_size(p->pipe, stage);
    action.estimate = mt_estimate_pass(p->pipe, &action.pass, &action.tiling);
    action.estimate.time += HOLDING_WORK * action.pass.target_size / sizeof(float);
    return action;
}

static mt_action overwriting(const planner *p, int stage)
{
    const mt_node *node = mt_pipe_node(p->pipe, stage);
    mt_action action = {.kind = MT_ACTION_OVERWRITE, .pass = whole_pass(p, stage, stage)};
    const mt_rect all = action.pass.area;
    action.estimate = mt_estimate_call(p->pipe, &action.pass, mt_estimate_in_place(node),
                                       mt_scratch_size(node, all, TRUE));
    return action;
}

static mt_action rendering(const planner *p, int from)
{
    mt_action action = {.kind = MT_ACTION_RENDER, .pass = *p->last};
    action.pass.from = from;
    action.pass.reserved = p->reserved;
    action.estimate = mt_estimate_pass(p->pipe, &action.pass, &action.tiling);
    return action;
}

/* The stage that is held after an action. */
static int held_after(const mt_action *action)
{
    return action->pass.stage + (action->kind == MT_ACTION_OVERWRITE);
}

/* ---- The search ---- */

static mt_estimate one_after_another(mt_estimate a, mt_estimate b)
{
    return (mt_estimate){.time = a.time + b.time, .memory = MAX(a.memory, b.memory)};
}

/* The least time may not be had with the least memory; `best` keeps both. */
static void consider(const planner *p, route *best, mt_estimate analyses, mt_action next)
{
    mt_estimate all = one_after_another(analyses, next.estimate);
    if (next.kind != MT_ACTION_RENDER)
        all = one_after_another(all, p->routes[held_after(&next)].estimate);
    if (all.time < best->estimate.time)
        best->next = next;
    best->estimate = (mt_estimate){.time = MIN(best->estimate.time, all.time),
                                   .memory = MIN(best->estimate.memory, all.memory)};
}

static route best_route(const planner *p, int from)
{
    route best = {.estimate = {.time = INFINITY, .memory = INFINITY}};
    mt_estimate analyses = {0};
    for (int stage = from; stage < mt_pipe_end(p->pipe); stage++) {
        if (stage > from && p->holds[stage] != NEVER) {
            consider(p, &best, analyses, filling(p, from, stage));
            if (p->holds[stage] == ALWAYS)
                return best;
        }
        analyses = one_after_another(analyses, analysing(p, from, stage).estimate);
        if (stage == from && may_overwrite(p, stage))
            consider(p, &best, analyses, overwriting(p, stage));
    }
    consider(p, &best, analyses, rendering(p, from));
    return best;
}

static void write_down(const planner *p, GArray *actions)
{
    for (int from = p->start;;) {
        mt_action next = p->routes[from].next;
        for (int stage = from; stage < held_after(&next); stage++) {
            if (mt_pipe_node(p->pipe, stage)->state != MT_NODE_COMMITTED)
                continue;
            const mt_action analysis = analysing(p, from, stage);
            g_array_append_val(actions, analysis);
        }
        if (p->on_device)
            next.tiling = (mt_tiling){0};
        g_array_append_val(actions, next);
        if (next.kind == MT_ACTION_RENDER)
            return;
        from = held_after(&next);
    }
}

/* A photo that was opened without its pixels is refused, with what decoding and the plan need. */
static gboolean check_memory(const mt_pipe *pipe, double needed, GError **error)
{
    const mt_budget *decoding = pipe->photo->metadata ? &pipe->photo->metadata->decoding : NULL;
    return decoding && mt_budget_is_exceeded(decoding)
               ? mt_refuse_memory(MAX(needed, decoding->needed), decoding->limit, error)
               : mt_check_budget(pipe, needed, error);
}

gboolean mt_plan_init(mt_plan *plan, const mt_pipe *pipe, const mt_pass *last, gboolean on_device,
                      GError **error)
{
    const int end = mt_pipe_end(pipe);
    g_autofree holding *holds = g_new0(holding, end + 1);
    g_autofree route *routes = g_new0(route, end + 1);
    planner p = {.pipe = pipe,
                 .last = last,
                 .on_device = on_device,
                 .start = mt_cache_latest(pipe->cache).stage,
                 .reserved = last->reserved,
                 .holds = holds,
                 .routes = routes};
    for (int stage = p.start; stage < end; stage++)
        if (mt_pipe_node(pipe, stage)->state == MT_NODE_COMMITTED)
            p.reserved += mt_pipe_node(pipe, stage)->forecast.table_bytes;
    find_candidates(&p);
    for (int stage = end; stage >= p.start; stage--)
        if (stage == p.start || holds[stage] != NEVER || may_overwrite(&p, stage - 1))
            routes[stage] = best_route(&p, stage);

    *plan = (mt_plan){.on_device = on_device};
    if (!check_memory(pipe, routes[p.start].estimate.memory, error))
        return FALSE;
    plan->actions = g_array_new(FALSE, FALSE, sizeof(mt_action));
    write_down(&p, plan->actions);
    return TRUE;
}

void mt_plan_clear(mt_plan *plan)
{
    g_clear_pointer(&plan->actions, g_array_unref);
}
