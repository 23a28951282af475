#include "base/background.h"

#include <sys/resource.h>
#include <unistd.h>

struct Background {
    GSource source; /* it is ready while `done` has tasks */
    const BackgroundWork *work;
    BackgroundPriority priority;
    GThreadPool *threads;
    GAsyncQueue *done;
    int tasks, most_tasks;
    int is_ending; /* atomic */
};

/* On Linux a thread has a priority of its own. */
static void do_task(void *task, void *data)
{
    Background *b = data;
    (void)setpriority(PRIO_PROCESS, gettid(), b->priority);
    if (!g_atomic_int_get(&b->is_ending))
        b->work->work(task);
    g_async_queue_push(b->done, task);
    g_source_set_ready_time(&b->source, 0);
}

static gboolean finish_tasks(GSource *source, GSourceFunc callback G_GNUC_UNUSED,
                             void *data G_GNUC_UNUSED)
{
    Background *b = (Background *)source;
    g_source_set_ready_time(source, -1);
    for (int count = g_async_queue_length(b->done); count > 0; count--) {
        void *task = g_async_queue_pop(b->done);
        b->tasks--;
        b->work->finish(task);
        b->work->free(task);
    }
    return G_SOURCE_CONTINUE;
}

Background *background_new(const BackgroundWork *work, BackgroundPriority priority, int threads,
                           int most_tasks)
{
    static GSourceFuncs kind = {.dispatch = finish_tasks};
    Background *b = (Background *)g_source_new(&kind, sizeof(Background));
    b->work = work;
    b->priority = priority;
    b->most_tasks = most_tasks;
    b->done = g_async_queue_new_full(work->free);
    b->threads = g_thread_pool_new(do_task, b, threads, TRUE, NULL);
    g_source_attach(&b->source, NULL);
    return b;
}

void background_free(Background *b)
{
    g_atomic_int_set(&b->is_ending, TRUE);
    g_thread_pool_free(b->threads, FALSE, TRUE);
    g_async_queue_unref(b->done);
    g_source_destroy(&b->source);
    g_source_unref(&b->source);
}

void background_add(Background *b, void *task)
{
    b->tasks++;
    g_thread_pool_push(b->threads, task, NULL);
}

gboolean background_is_full(const Background *b)
{
    return b->tasks >= b->most_tasks;
}
