#include "shoot/jobs.h"

enum {
    TICK_MS = 100,
    STEPS_IN_A_PHOTO = 1000,
    MOST_NAMED_FAILURES = 3,
};

struct Jobs {
    Folder *folder;
    Notices *notices;
    mt_settings settings;
    GThreadPool *changer, *exporter;
    GQueue running;
    guint ticking;
};

typedef struct {
    Jobs *jobs;
    Job job;
    int count;
    int index, steps, is_cancelled; /* atomic */
    int shown;                      /* the folder has heard of so many */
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
    g_ptr_array_unref(run->job.entries);
    g_string_free(run->failures, TRUE);
    g_free(run);
}

static void show_changes(Run *run, int count)
{
    for (; run->shown < count && run->job.effect != JOB_EXPORTS; run->shown++)
        folder_suspect(run->jobs->folder, ((Entry *)run->job.entries->pdata[run->shown])->sidecar);
}

static gboolean finish(void *data)
{
    Run *run = data;
    Jobs *jobs = run->jobs;
    show_changes(run, run->index + 1);
    if (run->job.effect == JOB_MOVES_FILES)
        folder_relist(jobs->folder);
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

static void work_on(Run *run, int index)
{
    const Entry *entry = run->job.entries->pdata[index];
    mt_settings settings = run->jobs->settings;
    settings.allow_missing = run->job.allow_missing;
    g_autoptr(GError) error = NULL;
    g_autoptr(mt_context) context =
        run->job.opens_photos ? mt_context_new(&settings, &error) : NULL;
    const JobItem item = {entry, index, context, note_progress, run};
    if (!error && run->job.work(&item, run->job.data, &error)) {
        run->succeeded++;
    } else if (!g_error_matches(error, MT_ERROR, MT_ERROR_CANCELLED) &&
               run->failed++ < MOST_NAMED_FAILURES) {
        g_string_append_printf(run->failures, "\n%s: %s", entry->name, error->message);
    }
}

static void work(void *data, void *unused G_GNUC_UNUSED)
{
    Run *run = data;
    for (int i = 0; i < run->count && note_progress(0, run); i++) {
        g_atomic_int_set(&run->index, i);
        work_on(run, i);
    }
    g_idle_add(finish, run);
}

static void change_or_pass_on(void *data, void *exporter)
{
    const Run *run = data;
    if (run->job.effect == JOB_EXPORTS)
        g_thread_pool_push(exporter, data, NULL);
    else
        work(data, NULL);
}

static gboolean tick(void *data)
{
    const Jobs *jobs = data;
    for (const GList *link = jobs->running.head; link; link = link->next) {
        Run *run = link->data;
        show_changes(run, g_atomic_int_get(&run->index));
    }
    hub_tell(jobs->notices->hub, EVENT_JOBS);
    return G_SOURCE_CONTINUE;
}

Jobs *jobs_new(Folder *folder, const mt_settings *settings)
{
    Jobs jobs = {.folder = folder,
                 .notices = folder->notices,
                 .settings = *settings,
                 .exporter = g_thread_pool_new(work, NULL, 1, TRUE, NULL)};
    jobs.changer = g_thread_pool_new(change_or_pass_on, jobs.exporter, 1, TRUE, NULL);
    return g_memdup2(&jobs, sizeof jobs);
}

static void cancel(void *run, void *unused G_GNUC_UNUSED)
{
    if (run)
        g_atomic_int_set(&((Run *)run)->is_cancelled, TRUE);
}

void jobs_free(Jobs *jobs)
{
    g_queue_foreach(&jobs->running, cancel, NULL);
    g_thread_pool_free(jobs->changer, FALSE, TRUE);
    g_thread_pool_free(jobs->exporter, FALSE, TRUE);
    g_queue_clear_full(&jobs->running, run_free);
    g_clear_handle_id(&jobs->ticking, g_source_remove);
    g_free(jobs);
}

void jobs_add(Jobs *jobs, const Job *job)
{
    Run *run = g_new(Run, 1);
    *run = (Run){jobs, *job, (int)job->entries->len, .failures = g_string_new(NULL)};
    g_queue_push_tail(&jobs->running, run);
    g_thread_pool_push(jobs->changer, run, NULL);
    if (!jobs->ticking)
        jobs->ticking = g_timeout_add(TICK_MS, tick, jobs);
    tick(jobs);
}

gboolean jobs_are_changing(const Jobs *jobs, const Entry *entry)
{
    for (const GList *link = jobs->running.head; link; link = link->next) {
        const Run *run = link->data;
        for (int i = run->shown; i < run->count && run->job.effect != JOB_EXPORTS; i++)
            if (g_str_equal(((Entry *)run->job.entries->pdata[i])->path, entry->path))
                return TRUE;
    }
    return FALSE;
}

void jobs_cancel(Jobs *jobs)
{
    cancel(g_queue_peek_head(&jobs->running), NULL);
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
