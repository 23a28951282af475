/* A thread takes one photo after another. It decodes each, waits for as many cores as the photo can
 * use, and does its jobs. The photos get their cores in order, and are reported in order. */
#include "photo_pool.h"

#include "exhaustion.h"

enum {
    MOST_UNREPORTED = 256,
    MOST_PHOTOS = 16,            /* in hand, since each takes memory */
    MOST_CORES = 8,              /* for one photo; more would mostly wait for its serial parts */
    PIXELS_FOR_A_CORE = 1 << 20, /* fewer do not repay sharing them out */
};

typedef struct {
    photo_pool *pool;
    const job *job;
    GPtrArray *warnings;
    result result;
    GError *error;
    GTimeSpan duration;
    gboolean is_done;
} task;

typedef struct {
    task *tasks;
    guint count;
    guint number; /* among the photos */
} photo;

/* A context, which later photos use again, as it has their modules loaded. */
typedef struct {
    mt_context *context;
    int cores;
    task *task; /* that it serves */
} worker;

struct photo_pool {
    const options *o;
    mt_progress_func progress;
    void *data;
    int cores;
    GArray *tasks, *photos;
    GPtrArray *threads;

    GMutex lock; /* for the rest, and for `is_done` */
    GCond changed;
    int idle_cores;
    GPtrArray *idle_workers;
    guint started, reported; /* photos */
    guint admitted;          /* photos that have had their cores */
    guint finished;          /* tasks */
    gboolean is_awaited, is_cancelled;
};

static task *task_at(const photo_pool *pool, guint index)
{
    return &g_array_index(pool->tasks, task, index);
}

static photo *photo_at(const photo_pool *pool, guint index)
{
    return &g_array_index(pool->photos, photo, index);
}

/* ---- Cores ---- */

/* Two photos at least share the cores, so that one can use those that the other leaves idle. Most
 * of a WebP's time is its encoder's, on one thread. */
static int cores_for(const photo_pool *pool, const job *j, const mt_photo *decoded)
{
    const mt_photo_info *info = decoded ? mt_photo_get_info(decoded) : &(mt_photo_info){0};
    const int share = pool->cores / MAX((pool->cores + MOST_CORES - 1) / MOST_CORES, 2);
    const int usable = (int)MIN((gint64)info->width * info->height / PIXELS_FOR_A_CORE, share);
    return MAX(g_ascii_strcasecmp(j->target->extension, ".webp") == 0 ? usable / 4 : usable, 1);
}

static void take_cores(photo_pool *pool, guint number, int cores)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool->lock);
    while (pool->admitted != number || pool->idle_cores < cores)
        g_cond_wait(&pool->changed, &pool->lock);
    pool->admitted++;
    pool->idle_cores -= cores;
    g_cond_broadcast(&pool->changed);
}

static void give_cores(photo_pool *pool, int cores)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool->lock);
    pool->idle_cores += cores;
    g_cond_broadcast(&pool->changed);
}

/* ---- Workers ---- */

static void note_warning(mt_log_topic topic, const char *line, void *data)
{
    keep_warning(topic, line, ((const worker *)data)->task->warnings);
}

static void worker_free(void *data)
{
    mt_context_free(((worker *)data)->context);
    g_free(data);
}

/* Its context is NULL if the task has failed. */
static worker *worker_new(task *t, int cores)
{
    worker *w = g_new(worker, 1);
    *w = (worker){.cores = cores, .task = t};
    mt_settings settings = t->pool->o->settings;
    settings.device = "cpu";
    settings.threads = cores;
    settings.log = note_warning;
    settings.log_data = w;
    w->context = mt_context_new(&settings, &t->error);
    return w;
}

static worker *take_worker(task *t, int cores)
{
    photo_pool *pool = t->pool;
    worker *found = NULL;
    g_mutex_lock(&pool->lock);
    for (guint i = 0; i < pool->idle_workers->len && !found; i++)
        if (((worker *)pool->idle_workers->pdata[i])->cores == cores)
            found = g_ptr_array_steal_index_fast(pool->idle_workers, i);
    g_mutex_unlock(&pool->lock);
    if (found)
        found->task = t;
    return found ? found : worker_new(t, cores);
}

static void give_worker(photo_pool *pool, worker *w)
{
    g_mutex_lock(&pool->lock);
    g_ptr_array_add(pool->idle_workers, w);
    g_mutex_unlock(&pool->lock);
}

/* ---- A photo's thread ---- */

static gboolean on_progress(double done, void *data)
{
    const task *t = data;
    photo_pool *pool = t->pool;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool->lock);
    const gboolean is_shown = pool->is_awaited && t == task_at(pool, pool->finished);
    return !pool->is_cancelled && pool->progress(is_shown ? done : -1, pool->data);
}

static void develop(task *t, decoding *input, int cores)
{
    worker *w = take_worker(t, cores);
    if (!w->context) {
        worker_free(w);
        return;
    }
    development *d = development_new(w->context, input, t->job);
    if (d->pipe)
        mt_pipe_watch(d->pipe, on_progress, t);
    development_write(d, &t->result, &t->error);
    development_free(d);
    give_worker(t->pool, w);
}

static void do_task(task *t, decoding *input, int cores)
{
    const gint64 start = g_get_monotonic_time();
    if (on_progress(0, t))
        develop(t, input, cores);
    else
        g_set_error(&t->error, MT_ERROR, MT_ERROR_CANCELLED, "cancelled");
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&t->pool->lock);
    t->duration += g_get_monotonic_time() - start;
    t->is_done = TRUE;
    g_cond_broadcast(&t->pool->changed);
}

static void do_photo(const photo *p)
{
    task *first = p->tasks;
    photo_pool *pool = first->pool;
    const gint64 start = g_get_monotonic_time();
    decoding *input = decode(decoding_new(pool->o, first->job));
    first->duration = g_get_monotonic_time() - start;
    g_ptr_array_extend_and_steal(first->warnings, g_ptr_array_ref(input->warnings));

    const int cores = cores_for(pool, first->job, input->photo);
    take_cores(pool, p->number, cores);
    const gboolean is_last = p->number + 1 == pool->photos->len; /* the others' cores fall to it */
    for (guint i = 0; i < p->count; i++)
        do_task(&p->tasks[i], input, is_last ? pool->cores : cores);
    decoding_unref(input);
    give_cores(pool, cores);
}

/* NULL if none is left. */
static const photo *take_photo(photo_pool *pool)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool->lock);
    while (!pool->is_cancelled && pool->started >= pool->reported + MOST_UNREPORTED)
        g_cond_wait(&pool->changed, &pool->lock);
    return pool->is_cancelled || pool->started == pool->photos->len
               ? NULL
               : photo_at(pool, pool->started++);
}

static void *do_photos(void *pool)
{
    exhaustion_watch_thread();
    for (const photo *p; (p = take_photo(pool));)
        do_photo(p);
    return NULL;
}

/* ---- The whole ---- */

static void clear_task(void *data)
{
    task *t = data;
    g_clear_pointer(&t->warnings, g_ptr_array_unref);
    result_clear(&t->result);
    g_clear_error(&t->error);
}

static void list_work(photo_pool *pool, const GPtrArray *jobs)
{
    /* With room for all, so that the photos can point into it. */
    pool->tasks = g_array_sized_new(FALSE, FALSE, sizeof(task), jobs->len);
    pool->photos = g_array_new(FALSE, FALSE, sizeof(photo));
    g_array_set_clear_func(pool->tasks, clear_task);
    for (guint i = 0; i < jobs->len; i++) {
        const job *j = jobs->pdata[i];
        if (!job_takes_time(j))
            continue;
        g_array_append_vals(pool->tasks, &(task){pool, j, g_ptr_array_new_with_free_func(g_free)},
                            1);
        if (!j->shares_photo)
            g_array_append_vals(
                pool->photos,
                &(photo){task_at(pool, pool->tasks->len - 1), .number = pool->photos->len}, 1);
        photo_at(pool, pool->photos->len - 1)->count++;
    }
}

photo_pool *photo_pool_new(mt_context *context, const options *o, const GPtrArray *jobs,
                           mt_progress_func progress, void *data)
{
    const int cores = threads_of(o);
    if (cores == 1 || o->settings.memory_mb || o->settings.log_topics)
        return NULL;
    photo_pool *pool = g_new(photo_pool, 1);
    *pool = (photo_pool){o,
                         progress,
                         data,
                         cores,
                         .threads = g_ptr_array_new(),
                         .idle_cores = cores,
                         .idle_workers = g_ptr_array_new_with_free_func(worker_free)};
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->changed);
    list_work(pool, jobs);
    if (pool->photos->len < 2 || mt_context_has_device(context))
        g_clear_pointer(&pool, photo_pool_free);
    return pool;
}

/* They are joined before the program ends, which a GThreadPool's are not. */
static void start_threads(photo_pool *pool)
{
    while (pool->threads->len < MIN((guint)MIN(pool->cores, MOST_PHOTOS), pool->photos->len))
        g_ptr_array_add(pool->threads, g_thread_new("photo", do_photos, pool));
}

static task *await_next(photo_pool *pool)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pool->lock);
    task *t = task_at(pool, pool->finished);
    pool->is_awaited = TRUE;
    while (!t->is_done)
        g_cond_wait(&pool->changed, &pool->lock);
    pool->is_awaited = FALSE;
    pool->finished++;
    const photo *p = photo_at(pool, pool->reported);
    pool->reported += t == &p->tasks[p->count - 1];
    g_cond_broadcast(&pool->changed);
    return t;
}

gboolean photo_pool_finish(photo_pool *pool, report *r, GError **error)
{
    start_threads(pool);
    task *t = await_next(pool);
    r->job_start = g_get_monotonic_time() - t->duration;
    for (guint i = 0; i < t->warnings->len; i++)
        report_log(MT_LOG_WARNING, t->warnings->pdata[i], r);
    report_result(r, &t->result);
    const gboolean has_failed = t->error != NULL;
    if (has_failed)
        g_propagate_error(error, g_steal_pointer(&t->error));
    clear_task(t);
    return !has_failed;
}

void photo_pool_free(photo_pool *pool)
{
    g_mutex_lock(&pool->lock);
    pool->is_cancelled = TRUE;
    g_cond_broadcast(&pool->changed);
    g_mutex_unlock(&pool->lock);
    for (guint i = 0; i < pool->threads->len; i++)
        g_thread_join(pool->threads->pdata[i]);
    g_ptr_array_unref(pool->threads);
    g_ptr_array_unref(pool->idle_workers);
    g_array_unref(pool->photos);
    g_array_unref(pool->tasks);
    g_cond_clear(&pool->changed);
    g_mutex_clear(&pool->lock);
    g_free(pool);
}
