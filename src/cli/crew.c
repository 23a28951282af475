/* Each photo in hand has a thread. That decodes it, waits for as many cores as the photo can use,
 * and does its jobs. The photos get their cores in order, and are reported in order. */
#include "crew.h"

#include "exhaustion.h"

enum {
    MOST_UNREPORTED = 256,
    MOST_PHOTOS = 16,            /* in hand, since each takes memory */
    MOST_CORES = 8,              /* for one photo; more would mostly wait for its serial parts */
    PIXELS_FOR_A_CORE = 1 << 20, /* fewer do not repay sharing them out */
};

typedef struct {
    crew *crew;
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
    GThread *thread;
} photo;

/* A context, which later photos use again, as it has their modules loaded. */
typedef struct {
    mt_context *context;
    int cores;
    task *task; /* that it serves */
} desk;

struct crew {
    const options *o;
    mt_progress_func progress;
    void *data;
    int cores;
    GArray *tasks, *photos;
    guint started, joined; /* photos */

    GMutex lock; /* for the rest, and for `is_done` */
    GCond changed;
    int idle_cores;
    GPtrArray *idle_desks;
    guint in_hand;  /* photos */
    guint admitted; /* photos that have had their cores */
    guint finished; /* tasks */
    gboolean is_awaited, is_cancelled;
};

static task *task_at(const crew *c, guint index)
{
    return &g_array_index(c->tasks, task, index);
}

static photo *photo_at(const crew *c, guint index)
{
    return &g_array_index(c->photos, photo, index);
}

/* ---- Cores ---- */

/* Two photos at least share the cores, so that one can use those that the other leaves idle. Most
 * of a WebP's time is its encoder's, on one thread. */
static int cores_for(const crew *c, const job *j, const mt_photo *decoded)
{
    const mt_photo_info *info = decoded ? mt_photo_get_info(decoded) : &(mt_photo_info){0};
    const int share = c->cores / MAX((c->cores + MOST_CORES - 1) / MOST_CORES, 2);
    const int usable = (int)MIN((gint64)info->width * info->height / PIXELS_FOR_A_CORE, share);
    return MAX(g_ascii_strcasecmp(j->target->extension, ".webp") == 0 ? usable / 4 : usable, 1);
}

static void take_cores(crew *c, guint number, int cores)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&c->lock);
    while (c->admitted != number || c->idle_cores < cores)
        g_cond_wait(&c->changed, &c->lock);
    c->admitted++;
    c->idle_cores -= cores;
    g_cond_broadcast(&c->changed);
}

static void give_cores(crew *c, int cores)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&c->lock);
    c->idle_cores += cores;
    c->in_hand--;
    g_cond_broadcast(&c->changed);
}

/* ---- Desks ---- */

static void note_warning(mt_log_topic topic, const char *line, void *data)
{
    keep_warning(topic, line, ((const desk *)data)->task->warnings);
}

static void desk_free(void *data)
{
    mt_context_free(((desk *)data)->context);
    g_free(data);
}

/* Its context is NULL if the task has failed. */
static desk *desk_new(task *t, int cores)
{
    desk *d = g_new(desk, 1);
    *d = (desk){.cores = cores, .task = t};
    mt_settings settings = t->crew->o->settings;
    settings.device = "cpu";
    settings.threads = cores;
    settings.log = note_warning;
    settings.log_data = d;
    d->context = mt_context_new(&settings, &t->error);
    return d;
}

static desk *take_desk(task *t, int cores)
{
    crew *c = t->crew;
    desk *found = NULL;
    g_mutex_lock(&c->lock);
    for (guint i = 0; i < c->idle_desks->len && !found; i++)
        if (((desk *)c->idle_desks->pdata[i])->cores == cores)
            found = g_ptr_array_steal_index_fast(c->idle_desks, i);
    g_mutex_unlock(&c->lock);
    if (found)
        found->task = t;
    return found ? found : desk_new(t, cores);
}

static void give_desk(crew *c, desk *d)
{
    g_mutex_lock(&c->lock);
    g_ptr_array_add(c->idle_desks, d);
    g_mutex_unlock(&c->lock);
}

/* ---- A photo's thread ---- */

static gboolean on_progress(double done, void *data)
{
    const task *t = data;
    crew *c = t->crew;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&c->lock);
    const gboolean is_shown = c->is_awaited && t == task_at(c, c->finished);
    return !c->is_cancelled && c->progress(is_shown ? done : -1, c->data);
}

static void develop(task *t, decoding *input, int cores)
{
    desk *place = take_desk(t, cores);
    if (!place->context) {
        desk_free(place);
        return;
    }
    development *d = development_new(place->context, input, t->job);
    if (d->pipe)
        mt_pipe_watch(d->pipe, on_progress, t);
    development_write(d, &t->result, &t->error);
    development_free(d);
    give_desk(t->crew, place);
}

static void do_task(task *t, decoding *input, int cores)
{
    const gint64 start = g_get_monotonic_time();
    if (on_progress(0, t))
        develop(t, input, cores);
    else
        g_set_error(&t->error, MT_ERROR, MT_ERROR_CANCELLED, "cancelled");
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&t->crew->lock);
    t->duration += g_get_monotonic_time() - start;
    t->is_done = TRUE;
    g_cond_broadcast(&t->crew->changed);
}

static void *do_photo(void *data)
{
    const photo *p = data;
    task *first = p->tasks;
    crew *c = first->crew;
    exhaustion_watch_thread();
    const gint64 start = g_get_monotonic_time();
    decoding *input = decode(decoding_new(c->o, first->job));
    first->duration = g_get_monotonic_time() - start;
    g_ptr_array_extend_and_steal(first->warnings, g_ptr_array_ref(input->warnings));

    const int cores = cores_for(c, first->job, input->photo);
    take_cores(c, p->number, cores);
    const gboolean is_last = p->number + 1 == c->photos->len; /* the others' cores fall to it */
    for (guint i = 0; i < p->count; i++)
        do_task(&p->tasks[i], input, is_last ? c->cores : cores);
    decoding_unref(input);
    give_cores(c, cores);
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

static void list_work(crew *c, const GPtrArray *jobs)
{
    /* With room for all, so that the photos can point into it. */
    c->tasks = g_array_sized_new(FALSE, FALSE, sizeof(task), jobs->len);
    c->photos = g_array_new(FALSE, FALSE, sizeof(photo));
    g_array_set_clear_func(c->tasks, clear_task);
    for (guint i = 0; i < jobs->len; i++) {
        const job *j = jobs->pdata[i];
        if (!job_takes_time(j))
            continue;
        g_array_append_vals(c->tasks, &(task){c, j, g_ptr_array_new_with_free_func(g_free)}, 1);
        if (!j->shares_photo)
            g_array_append_vals(
                c->photos, &(photo){task_at(c, c->tasks->len - 1), .number = c->photos->len}, 1);
        photo_at(c, c->photos->len - 1)->count++;
    }
}

crew *crew_new(mt_context *context, const options *o, const GPtrArray *jobs,
               mt_progress_func progress, void *data)
{
    const int cores = threads_of(o);
    if (cores == 1 || o->settings.memory_mb || o->settings.log_topics)
        return NULL;
    crew *c = g_new(crew, 1);
    *c = (crew){o,
                progress,
                data,
                cores,
                .idle_cores = cores,
                .idle_desks = g_ptr_array_new_with_free_func(desk_free)};
    g_mutex_init(&c->lock);
    g_cond_init(&c->changed);
    list_work(c, jobs);
    if (c->photos->len < 2 || mt_context_has_device(context))
        g_clear_pointer(&c, crew_free);
    return c;
}

static void start_photos(crew *c)
{
    const guint end = MIN(c->joined + MOST_UNREPORTED, c->photos->len);
    for (; c->started < end && (int)c->in_hand < MIN(c->cores, MOST_PHOTOS);
         c->started++, c->in_hand++)
        photo_at(c, c->started)->thread = g_thread_new("photo", do_photo, photo_at(c, c->started));
}

static task *await_next(crew *c)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&c->lock);
    task *t = task_at(c, c->finished);
    c->is_awaited = TRUE;
    for (start_photos(c); !t->is_done; start_photos(c))
        g_cond_wait(&c->changed, &c->lock);
    c->is_awaited = FALSE;
    c->finished++;
    return t;
}

gboolean crew_finish(crew *c, report *r, GError **error)
{
    task *t = await_next(c);
    const photo *p = photo_at(c, c->joined);
    if (t == &p->tasks[p->count - 1])
        g_thread_join(photo_at(c, c->joined++)->thread);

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

void crew_free(crew *c)
{
    g_mutex_lock(&c->lock);
    c->is_cancelled = TRUE;
    g_mutex_unlock(&c->lock);
    while (c->joined < c->started)
        g_thread_join(photo_at(c, c->joined++)->thread);
    g_ptr_array_unref(c->idle_desks);
    g_array_unref(c->photos);
    g_array_unref(c->tasks);
    g_cond_clear(&c->changed);
    g_mutex_clear(&c->lock);
    g_free(c);
}
