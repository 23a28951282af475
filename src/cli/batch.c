#include "batch.h"

#include <malloc.h>
#include <signal.h>
#include <unistd.h>

#include "crew.h"
#include "exhaustion.h"

exit_status status_of(const GError *error)
{
    return error->domain == G_OPTION_ERROR || g_error_matches(error, MT_ERROR, MT_ERROR_USAGE)
               ? WRONG_USAGE
               : FAILURE;
}

/* ---- Interruption. A draft usually has no name, and so goes with the process. On a network file
 * system it has a hidden one, which only a cancelled export removes. ---- */

static volatile sig_atomic_t interruption;

static void die(int unused G_GNUC_UNUSED)
{
    (void)signal(interruption, SIG_DFL);
    (void)raise(interruption);
}

static void on_interruption(int number)
{
    interruption = number;
    (void)signal(SIGALRM, die);
    alarm(1); /* other people's decoders and encoders cannot be cancelled */
}

static void catch_interruptions(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (signal(numbers[i], on_interruption) == SIG_IGN)
            (void)signal(numbers[i], SIG_IGN);
}

static gboolean on_progress(double done, void *r)
{
    exhaustion_watch_thread(); /* the library's threads come by here before their first tile */
    if (done >= 0 && !((report *)r)->held_back)
        report_progress(r, done);
    return !interruption;
}

/* ---- One photo at a time: for a GPU, a memory budget or debugging ---- */

typedef struct {
    const options *o;
    const GPtrArray *jobs;
    mt_context *context;
    report *report;
    guint in_hand;
    guint next;   /* where to look for a job to decode */
    GQueue ahead; /* of the threads that decode the next jobs, in their order */
    decoding *current;
    development *early;  /* the next job, if a GPU has begun on it */
    GPtrArray *warnings; /* about the job that began last, until they are reported */
} queue;

/* Most raws decode on one thread, in about the time that four take to develop one. A budget has no
 * room for a second photo. */
static guint photos_ahead(const options *o)
{
    const guint threads = (guint)threads_of(o);
    return o->settings.memory_mb || threads == 1 ? 0 : MIN((threads + 3) / 4, 8);
}

/* NULL if none is left. */
static const job *next_to_decode(queue *q)
{
    while (q->next < q->jobs->len) {
        const job *j = q->jobs->pdata[q->next++];
        if (job_takes_time(j) && !j->shares_photo)
            return j;
    }
    return NULL;
}

static void *decode_on_thread(void *d)
{
    exhaustion_watch_thread();
    return decode(d);
}

static void decode_ahead(queue *q)
{
    for (const job *j; q->ahead.length < photos_ahead(q->o) && (j = next_to_decode(q));)
        g_queue_push_tail(&q->ahead,
                          g_thread_new("decode", decode_on_thread, decoding_new(q->o, j)));
}

static decoding *take_photo(queue *q)
{
    GThread *thread = g_queue_pop_head(&q->ahead);
    decoding *taken =
        thread ? g_thread_join(thread) : decode(decoding_new(q->o, next_to_decode(q)));
    decode_ahead(q);
    return taken;
}

static development *begin(queue *q, const job *j)
{
    if (!j->shares_photo) {
        g_clear_pointer(&q->current, decoding_unref);
        q->current = take_photo(q);
        for (guint i = 0; i < q->current->warnings->len; i++)
            g_ptr_array_add(q->warnings, g_strdup(q->current->warnings->pdata[i]));
    }
    development *d = development_new(q->context, q->current, j);
    if (d->pipe)
        mt_pipe_watch(d->pipe, on_progress, q->report);
    return d;
}

/* While the job in hand is encoded. */
static void begin_next(void *data)
{
    queue *q = data;
    q->report->held_back = q->warnings;
    for (guint i = q->in_hand + 1; i < q->jobs->len && !q->early && !interruption; i++) {
        const job *j = q->jobs->pdata[i];
        if (!job_takes_time(j))
            continue;
        q->early = begin(q, j);
        development_compute(q->early);
    }
    q->report->held_back = NULL;
}

static void run_job(queue *q, const job *j, GError **error)
{
    q->report->held_back = q->warnings;
    development *d = q->early ? g_steal_pointer(&q->early) : begin(q, j);
    q->report->held_back = NULL;
    for (guint i = 0; i < q->warnings->len; i++)
        report_log(MT_LOG_WARNING, q->warnings->pdata[i], q->report);
    g_ptr_array_set_size(q->warnings, 0);
    if (d->pipe)
        mt_pipe_when_idle(d->pipe, begin_next, q);
    result done = {0};
    development_write(d, &done, error);
    report_result(q->report, &done);
    result_clear(&done);
    development_free(d);
}

/* ---- The whole ---- */

exit_status batch_run(mt_context *context, const GPtrArray *jobs, report *r)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    queue q = {r->o, jobs, context, r, .warnings = warnings};
#ifdef M_MMAP_THRESHOLD
    /* Left to adapt, it rises until each thread's heap keeps the most that it has ever held. */
    if (jobs->len > 1)
        mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    catch_interruptions();
    report_begin(r, jobs);
    crew *together = crew_new(context, r->o, jobs, on_progress, r);
    exit_status status = SUCCESS;
    gboolean has_written = FALSE;
    for (; q.in_hand < jobs->len && status != WRONG_USAGE && !interruption; q.in_hand++) {
        const job *j = jobs->pdata[q.in_hand];
        g_autoptr(GError) error = NULL;
        exhaustion_blame(j->input);
        report_begin_job(r, j);
        if (!job_takes_time(j))
            error = j->error ? g_error_copy(j->error) : NULL;
        else if (together)
            crew_finish(together, r, &error);
        else
            run_job(&q, j, &error);
        if (error && interruption)
            break;
        report_end_job(r, error);
        /* Options that have never worked would fail for every other photo too. */
        if (error)
            status = has_written ? FAILURE : status_of(error);
        has_written |= !error && !j->is_skipped;
    }
    g_clear_pointer(&together, crew_free);
    report_end(r);
    if (interruption)
        die(0);
    g_clear_pointer(&q.early, development_free);
    g_clear_pointer(&q.current, decoding_unref);
    while (q.ahead.length > 0)
        decoding_unref(g_thread_join(g_queue_pop_head(&q.ahead)));
    return status;
}
