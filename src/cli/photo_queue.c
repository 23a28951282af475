#include "photo_queue.h"

#include "exhaustion.h"

struct photo_queue {
    const options *o;
    const GPtrArray *jobs;
    mt_context *context;
    report *report;
    mt_progress_func progress;
    guint in_hand; /* the job */
    guint next;    /* where to look for a job to decode */
    GQueue ahead;  /* of the threads that decode the next jobs, in their order */
    decoding *current;
    development *early;  /* the next job, if a GPU has begun on it */
    GPtrArray *warnings; /* about the job that began last, until they are reported */
};

/* Most raws decode on one thread, in about the time that four take to develop one. A budget has no
 * room for a second photo. */
static guint photos_ahead(const options *o)
{
    const guint threads = (guint)threads_of(o);
    return o->settings.memory_mb || threads == 1 ? 0 : MIN((threads + 3) / 4, 8);
}

/* NULL if none is left. */
static const job *next_to_decode(photo_queue *q)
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

static void decode_ahead(photo_queue *q)
{
    for (const job *j; q->ahead.length < photos_ahead(q->o) && (j = next_to_decode(q));)
        g_queue_push_tail(&q->ahead,
                          g_thread_new("decode", decode_on_thread, decoding_new(q->o, j)));
}

static decoding *take_photo(photo_queue *q)
{
    GThread *thread = g_queue_pop_head(&q->ahead);
    decoding *taken =
        thread ? g_thread_join(thread) : decode(decoding_new(q->o, next_to_decode(q)));
    decode_ahead(q);
    return taken;
}

static development *begin(photo_queue *q, const job *j)
{
    if (!j->shares_photo) {
        g_clear_pointer(&q->current, decoding_unref);
        q->current = take_photo(q);
        for (guint i = 0; i < q->current->warnings->len; i++)
            g_ptr_array_add(q->warnings, g_strdup(q->current->warnings->pdata[i]));
    }
    development *d = development_new(q->context, q->current, j);
    if (d->pipe)
        mt_pipe_watch(d->pipe, q->progress, q->report);
    return d;
}

/* While the job in hand is encoded. */
static void begin_next(void *data)
{
    photo_queue *q = data;
    q->report->held_back = q->warnings;
    for (guint i = q->in_hand + 1; i < q->jobs->len && !q->early && q->progress(-1, q->report);
         i++) {
        const job *j = q->jobs->pdata[i];
        if (!job_takes_time(j))
            continue;
        q->early = begin(q, j);
        development_compute(q->early);
    }
    q->report->held_back = NULL;
}

photo_queue *photo_queue_new(mt_context *context, const GPtrArray *jobs, mt_progress_func progress,
                             report *r)
{
    photo_queue *q = g_new(photo_queue, 1);
    *q = (photo_queue){r->o, jobs,     context,
                       r,    progress, .warnings = g_ptr_array_new_with_free_func(g_free)};
    return q;
}

void photo_queue_free(photo_queue *q)
{
    g_clear_pointer(&q->early, development_free);
    g_clear_pointer(&q->current, decoding_unref);
    while (q->ahead.length > 0)
        decoding_unref(g_thread_join(g_queue_pop_head(&q->ahead)));
    g_ptr_array_unref(q->warnings);
    g_free(q);
}

void photo_queue_run(photo_queue *q, guint index, GError **error)
{
    const job *j = q->jobs->pdata[q->in_hand = index];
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
