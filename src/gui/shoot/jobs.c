#include "shoot/jobs.h"

enum {
    TICK_MS = 100,
    STEPS_IN_A_PHOTO = 1000,
    MOST_NAMED_FAILURES = 3,
};

struct Jobs {
    Notices *notices;
    mt_settings settings;
    GThreadPool *thread;
    GQueue running;
    guint ticking;
};

typedef struct {
    Jobs *jobs;
    Job job;
    int count;
    int index, steps, is_cancelled; /* atomic */
    int succeeded, failed;
    GString *failures;
} Run;

static gboolean note_progress(double done, void *data)
{
    Run *run = data;
    g_atomic_int_set(&run->steps, (int)(done * STEPS_IN_A_PHOTO));
    return !g_atomic_int_get(&run->is_cancelled);
}

static void run_free(void *data)
{
    Run *run = data;
    run->job.free_data(run->job.data);
    g_strfreev(run->job.paths);
    g_string_free(run->failures, TRUE);
    g_free(run);
}

static gboolean finish(void *data)
{
    Run *run = data;
    Jobs *jobs = run->jobs;
    g_autofree char *result =
        run->succeeded == run->count
            ? g_strdup_printf("%s %d photo%s", run->job.done, run->count, run->count > 1 ? "s" : "")
            : g_strdup_printf("%s %d of %d", run->job.done, run->succeeded, run->count);
    if (run->failed > MOST_NAMED_FAILURES)
        g_string_append_printf(run->failures, "\nand %d more", run->failed - MOST_NAMED_FAILURES);
    notices_say(jobs->notices, run->failed ? NOTICE_FAILURE : NOTICE_PASSING, "%s%s", result,
                run->failures->str);
    g_queue_remove(&jobs->running, run);
    run_free(run);
    if (jobs->running.length == 0)
        g_clear_handle_id(&jobs->ticking, g_source_remove);
    hub_tell(jobs->notices->hub, EVENT_JOBS);
    return G_SOURCE_REMOVE;
}

static void work_on(Run *run, const char *path)
{
    mt_settings settings = run->jobs->settings;
    settings.allow_missing = run->job.allow_missing;
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_context) context = mt_context_new(&settings, &error);
    const JobItem item = {path, context, note_progress, run};
    if (context && run->job.work(&item, run->job.data, &error)) {
        run->succeeded++;
    } else if (!g_error_matches(error, MT_ERROR, MT_ERROR_CANCELLED) &&
               run->failed++ < MOST_NAMED_FAILURES) {
        g_autofree char *name = g_filename_display_basename(path);
        g_string_append_printf(run->failures, "\n%s: %s", name, error->message);
    }
}

static void work(void *data, void *unused G_GNUC_UNUSED)
{
    Run *run = data;
    for (int i = 0; i < run->count && note_progress(0, run); i++) {
        g_atomic_int_set(&run->index, i);
        work_on(run, run->job.paths[i]);
    }
    g_idle_add(finish, run);
}

static gboolean tick(void *data)
{
    hub_tell(((Jobs *)data)->notices->hub, EVENT_JOBS);
    return G_SOURCE_CONTINUE;
}

Jobs *jobs_new(Notices *notices, const mt_settings *settings)
{
    const Jobs jobs = {notices, *settings, g_thread_pool_new(work, NULL, 1, TRUE, NULL)};
    return g_memdup2(&jobs, sizeof jobs);
}

void jobs_free(Jobs *jobs)
{
    jobs_cancel(jobs);
    g_thread_pool_free(jobs->thread, FALSE, TRUE);
    g_queue_clear_full(&jobs->running, run_free);
    g_clear_handle_id(&jobs->ticking, g_source_remove);
    g_free(jobs);
}

void jobs_add(Jobs *jobs, const Job *job)
{
    Run *run = g_new(Run, 1);
    *run = (Run){jobs, *job, (int)g_strv_length(job->paths), .failures = g_string_new(NULL)};
    g_queue_push_tail(&jobs->running, run);
    g_thread_pool_push(jobs->thread, run, NULL);
    if (!jobs->ticking)
        jobs->ticking = g_timeout_add(TICK_MS, tick, jobs);
    tick(jobs);
}

void jobs_cancel(Jobs *jobs)
{
    for (const GList *link = jobs->running.head; link; link = link->next)
        g_atomic_int_set(&((Run *)link->data)->is_cancelled, TRUE);
}

char *jobs_describe(Jobs *jobs, double *done)
{
    Run *run = g_queue_peek_head(&jobs->running);
    if (!run)
        return NULL;
    const int index = g_atomic_int_get(&run->index);
    *done = (index + (double)g_atomic_int_get(&run->steps) / STEPS_IN_A_PHOTO) / run->count;
    return g_strdup_printf("%s %d of %d", run->job.doing, index + 1, run->count);
}
