#include "pipe/device_choice.h"

#include "common/opencl/discovery.h"
#include "pipe/chain.h"
#include "pipe/cost.h"
#include "pipe/plan.h"
#include "pipe/worker.h"

/* Both are guesses, in seconds. The first is for loading a driver and making a context. A program
 * takes about a second to compile, but it is cached, so one run bears only a share of that. */
#define START_UP 0.7
#define COMPILING 0.2

/* ---- Choosing ---- */

/* Infinite if no plan meets the budget with that many more bytes set aside. */
static double seconds_on_cpu(const mt_pipe *pipe, mt_pass last, double reserved)
{
    g_auto(mt_plan) plan = {0};
    last.reserved += reserved;
    if (!mt_plan_init(&plan, pipe, &last, FALSE, NULL))
        return INFINITY;
    double nanoseconds = 0;
    for (guint i = 0; i < plan.actions->len; i++)
        nanoseconds += mt_plan_at(&plan, i)->estimate.time;
    return nanoseconds / 1e9 / pipe->context->threads;
}

/* An editor has them compiled in the background. */
static int count_missing_programs(const mt_pipe *pipe, mt_device *device)
{
    g_autoptr(mt_device) stand_in = mt_device_new_stand_in(device);
    mt_pipe_rehearse(pipe, stand_in);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, mt_device_launched_programs(stand_in));
    int missing = 0;
    for (void *program; g_hash_table_iter_next(&iter, &program, NULL);) {
        if (mt_programs_is_ready(mt_device_programs(device), program))
            continue;
        if (pipe->can_update)
            mt_programs_prepare(mt_device_programs(device), program);
        missing++;
    }
    return missing;
}

/* Nobody knows how many renders will follow. So the device is taken once the CPU has been given as
 * much work as taking it costs, which at worst doubles the time of the better choice. */
static gboolean is_worth_it(mt_pipe *pipe, const mt_pass *last)
{
    mt_context *context = pipe->context;
    /* A driver cannot be unloaded, so the budget must leave the CPU room beside it. */
    const double seconds = seconds_on_cpu(pipe, *last, context->device ? 0 : MT_DRIVER_SIZE);
    if (isinf(seconds))
        return FALSE;
    context->seconds_at_stake += seconds;
    mt_device *device = context->seconds_at_stake > START_UP ? mt_context_device(context) : NULL;
    if (!device)
        return FALSE;
    const int missing = count_missing_programs(pipe, device);
    return pipe->can_update ? missing == 0
                            : context->seconds_at_stake > START_UP + COMPILING * missing;
}

void mt_pipe_weigh_device(mt_pipe *pipe, const mt_pass *last)
{
    mt_context *context = pipe->context;
    if (!context->is_device_optional || pipe->avoids_device)
        return;
    if (context->wanted_device && mt_opencl_is_known_to_lack_gpu())
        g_clear_pointer(&context->wanted_device, g_free);
    pipe->prefers_cpu = (context->wanted_device || context->device) && !is_worth_it(pipe, last);
}

/* ---- Leaving ---- */

static void stop_worker(mt_pipe *pipe)
{
    mt_mirrors_release(pipe->mirrors);
    g_clear_pointer(&pipe->device_worker, mt_worker_free);
}

gboolean mt_pipe_vacate_device(mt_pipe *pipe, GError **error)
{
    mt_worker *worker = pipe->device_worker;
    if (worker && (worker->error || !mt_mirrors_fetch(pipe->mirrors, &worker->error))) {
        g_propagate_error(error, g_error_copy(worker->error));
        return FALSE;
    }
    stop_worker(pipe);
    return TRUE;
}

gboolean mt_pipe_leave_device(mt_pipe *pipe, GError **error)
{
    mt_log(&pipe->context->logger, MT_LOG_PIPE, "no tiles suit the device, so the CPU takes over");
    pipe->avoids_device = TRUE;
    return mt_pipe_vacate_device(pipe, error);
}

gboolean mt_pipe_has_lost_device(const mt_pipe *pipe, const GError *cause)
{
    const GError *failure = pipe->device_worker ? pipe->device_worker->error : NULL;
    return failure && g_error_matches(cause, failure->domain, failure->code);
}

gboolean mt_pipe_restart_on_cpu(mt_pipe *pipe, GError **error)
{
    if (!pipe->context->device_failed)
        mt_context_abandon_device(pipe->context, pipe->device_worker->error);
    stop_worker(pipe);
    return mt_pipe_rebuild(pipe, error);
}
