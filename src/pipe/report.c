#include "pipe/report.h"

#include "pipe/worker.h"

#define MB 1048576.0

void mt_report_chain(const mt_pipe *pipe)
{
    static const char *const footprints[] = {"point", "local", "warp", "whole", "no change"};
    const mt_logger *logger = &pipe->context->logger;
    mt_log(logger, MT_LOG_PIPE, "stage  node             footprint  halo  ns/px  scratch  output");
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        const mt_node *node = mt_pipe_node(pipe, i);
        const mt_piece *piece = &node->piece;
        mt_log(logger, MT_LOG_PIPE, "%5d  %-16s %-9s %5d %6.1f %8.1f  %d x %d x %d", i, node->name,
               footprints[piece->footprint], piece->halo, node->cost.work,
               node->cost.scratch_planes, piece->out.width, piece->out.height, piece->out.planes);
    }
}

static char *describe(const mt_pipe *pipe, const mt_action *action)
{
    const mt_pass *pass = &action->pass;
    if (action->kind == MT_ACTION_RENDER)
        return g_strdup_printf("render %d x %d from stage %d", pass->area.width, pass->area.height,
                               pass->from);
    const mt_node *node = mt_pipe_node(pipe, pass->stage);
    if (action->kind == MT_ACTION_HOLD)
        return g_strdup_printf("hold the input of %s from stage %d", node->name, pass->from);
    if (action->kind == MT_ACTION_OVERWRITE)
        return g_strdup_printf("run %s in place", node->name);
    const int surveys = mt_node_surveys(node);
    return surveys ? g_strdup_printf("analyse %s in %d survey%s from stage %d", node->name, surveys,
                                     surveys > 1 ? "s" : "", pass->from)
                   : g_strdup_printf("analyse %s", node->name);
}

void mt_report_plan(const mt_pipe *pipe, const mt_plan *plan)
{
    const mt_logger *logger = &pipe->context->logger;
    if (!mt_logs(logger, MT_LOG_PIPE))
        return;
    mt_log(logger, MT_LOG_PIPE, "plan for the %s", plan->on_device ? "device" : "CPU");
    for (guint i = 0; i < plan->actions->len; i++) {
        const mt_action *action = mt_plan_at(plan, i);
        g_autoptr(GString) line = g_string_new(NULL);
        g_autofree char *what = describe(pipe, action);
        g_string_printf(line, "%5u  %s", i + 1, what);
        if (action->tiling.width)
            g_string_append_printf(line, ", in tiles of %d x %d", action->tiling.width,
                                   action->tiling.height);
        if (!plan->on_device && action->estimate.time > 0)
            g_string_append_printf(line, " (%.2f s, %.0f MB)",
                                   action->estimate.time / 1e9 / pipe->context->threads,
                                   action->estimate.memory / MB);
        mt_log(logger, MT_LOG_PIPE, "%s", line->str);
    }
}

void mt_report_times(mt_pipe *pipe)
{
    for (int i = 0; i < mt_pipe_end(pipe); i++) {
        mt_node *node = mt_pipe_node(pipe, i);
        mt_node *next = i + 1 < mt_pipe_end(pipe) ? mt_pipe_node(pipe, i + 1) : NULL;
        if (next && g_str_equal(next->name, node->name))
            next->nanoseconds += node->nanoseconds;
        else
            mt_log(&pipe->context->logger, MT_LOG_PERF, "%-18s %9.4f s on %s", node->name,
                   (double)node->nanoseconds / 1e9, node->ran_on_device ? "GPU" : "CPU");
        node->nanoseconds = 0;
    }
    if (pipe->device_worker)
        mt_device_report(pipe->device_worker->device);
}
