#include "model/renderer.h"

#include <string.h>

#include "model/display.h"

/* While a slider is dragged, a render that takes less than this is better finished than dropped. */
#define PATIENCE (150 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    Layer layer;
    gboolean is_detail;
} Task;

struct Renderer {
    GThread *thread;
    PhotoFunc on_photo;
    FrameFunc on_frame;
    void *photo_data, *frame_data;

    /* Shared, under the lock. */
    GMutex lock;
    GCond has_news;
    guint opening; /* counts the photos that were asked for */
    char *path;
    Request *waiting;
    gboolean is_ending;

    /* The thread's own. */
    mt_context *context;
    mt_context *opener; /* it allows nothing to be missing, such as a camera's colours */
    mt_photo *photo;
    guint opened;
    Request *request;
    RenderCache caches[LAYERS][2];
    Display display;
    Proof *proof;
    GString *warnings;
    Task task;
    gint64 began;
    gboolean overview_was_dropped, detail_is_slow;
};

/* ---- Requests ---- */

static void request_free(Request *request)
{
    for (int layer = 0; layer < LAYERS; layer++)
        if (request->edits[layer])
            mt_edit_free((mt_edit *)request->edits[layer]);
    g_free((char *)request->focus);
    g_bytes_unref(request->display_profile);
    g_bytes_unref(request->proof.profile);
    g_free(request);
}

static Request *request_copy(const Request *request, mt_context *context)
{
    Request *copy = g_memdup2(request, sizeof *request);
    for (int layer = 0; layer < LAYERS; layer++)
        if (request->edits[layer])
            copy->edits[layer] = mt_edit_copy(request->edits[layer], context);
    copy->focus = g_strdup(request->focus);
    if (copy->display_profile)
        g_bytes_ref(copy->display_profile);
    if (copy->proof.profile)
        g_bytes_ref(copy->proof.profile);
    return copy;
}

static gboolean asks_for(const Request *request, Task task)
{
    return request->edits[task.layer] && (!task.is_detail || request->region.width > 0);
}

static RenderKey key_of(const Request *request, Task task)
{
    const guint version = request->versions[task.layer];
    return task.is_detail ? (RenderKey){version, request->detail, request->region}
                          : (RenderKey){version, request->overview, {0, 0, 1, 1}};
}

/* ---- Results, on their way to the main thread ---- */

typedef struct {
    Renderer *renderer;
    guint opening;
    gboolean is_photo;
    const mt_photo *photo;
    Frame *frame;
    char *warnings;
    GError *error;
} Result;

static gboolean deliver(void *data)
{
    const Result *result = data;
    const Renderer *r = result->renderer;
    if (result->opening == r->opening && result->is_photo)
        r->on_photo(result->photo, result->error, r->photo_data);
    else if (result->opening == r->opening)
        r->on_frame(result->frame, result->warnings, result->error, r->frame_data);
    return G_SOURCE_REMOVE;
}

static void result_free(void *data)
{
    Result *result = data;
    g_clear_pointer(&result->frame, frame_unref);
    g_clear_error(&result->error);
    g_free(result->warnings);
    g_free(result);
}

static void post(Renderer *r, Result result)
{
    result.renderer = r;
    result.opening = r->opened;
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, g_memdup2(&result, sizeof result), result_free);
}

static void note_warning(mt_log_topic topic, const char *line, void *data)
{
    GString *warnings = ((Renderer *)data)->warnings;
    if (topic == MT_LOG_WARNING && !strstr(warnings->str, line))
        g_string_append_printf(warnings, "%s%s", warnings->len ? "\n" : "", line);
}

/* ---- The thread ---- */

/* What is on the screen comes first. But where that is slow, the overview can stand in for it. */
static gboolean is_foremost(const Renderer *r, const Request *request, gboolean is_detail)
{
    return is_detail == (request->region.width > 0 && !r->detail_is_slow);
}

static gboolean is_outdated(const Renderer *r)
{
    if (r->is_ending || r->opening != r->opened)
        return TRUE;
    if (!r->waiting)
        return FALSE;
    if (!asks_for(r->waiting, r->task))
        return TRUE;
    const RenderKey now = key_of(r->request, r->task), next = key_of(r->waiting, r->task);
    if (render_key_same_picture(&now, &next))
        return FALSE;
    if (!is_foremost(r, r->waiting, r->task.is_detail))
        return TRUE;
    /* Every other overview is finished, or a long drag would show nothing. */
    return g_get_monotonic_time() - r->began > PATIENCE &&
           (r->task.is_detail || !r->overview_was_dropped);
}

static gboolean goes_on(double done G_GNUC_UNUSED, void *data)
{
    Renderer *r = data;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&r->lock);
    return !is_outdated(r);
}

static gboolean find_task(Renderer *r)
{
    for (int turn = 0; turn < 2 * LAYERS && r->request; turn++) {
        r->task = (Task){turn % LAYERS, is_foremost(r, r->request, TRUE) == (turn < LAYERS)};
        const RenderKey key = key_of(r->request, r->task);
        if (asks_for(r->request, r->task) &&
            !render_cache_has(&r->caches[r->task.layer][r->task.is_detail], &key))
            return TRUE;
    }
    return FALSE;
}

static void do_task(Renderer *r)
{
    const Task task = r->task;
    const RenderKey key = key_of(r->request, task);
    const mt_view view = {key.scaling, task.layer == LAYER_BEFORE ? NULL : r->request->focus,
                          task.layer == LAYER_MASK ? MT_VIEW_MASK : MT_VIEW_PICTURE};
    RenderCache *cache = &r->caches[task.layer][task.is_detail];
    if (!cache->pipe)
        cache->pipe = mt_pipe_new_following(r->context, r->photo);
    mt_pipe_watch(cache->pipe, goes_on, r);
    g_string_truncate(r->warnings, 0);
    r->began = g_get_monotonic_time();

    GError *error = NULL;
    Frame *frame = render_cache_get(cache, r->request->edits[task.layer], &view, &key, &error);
    const gboolean was_dropped = !frame && !cache->has_failed;
    const gboolean was_slow = g_get_monotonic_time() - r->began > PATIENCE;
    if (!task.is_detail)
        r->overview_was_dropped = was_dropped;
    else if (task.layer == LAYER_AFTER && (frame || was_slow))
        r->detail_is_slow = was_slow;
    if (frame) {
        frame->layer = task.layer;
        frame->is_detail = task.is_detail;
        frame->version = key.version;
        if (task.layer == LAYER_PROOF)
            proof_paint(&r->proof, &r->request->proof, r->request->display_profile, frame);
        else
            display_paint(&r->display, r->request->display_profile, frame);
        post(r, (Result){.frame = frame_ref(frame), .warnings = g_strdup(r->warnings->str)});
    } else if (was_dropped) {
        g_error_free(error);
    } else {
        post(r, (Result){.error = error});
    }
}

static void clear_unused_caches(Renderer *r)
{
    for (int i = 0; i < 2 * LAYERS; i++)
        if (!r->request || !r->request->edits[i / 2])
            render_cache_clear(&r->caches[i / 2][i % 2]);
}

static void change_photo(Renderer *r, const char *path)
{
    g_clear_pointer(&r->request, request_free);
    clear_unused_caches(r);
    g_clear_pointer(&r->photo, mt_photo_free);
    r->detail_is_slow = FALSE;
    if (!path)
        return;
    GError *error = NULL;
    r->photo = mt_photo_open(r->opener, path, &error);
    post(r, (Result){.is_photo = TRUE, .photo = r->photo, .error = error});
}

static void *work(void *data)
{
    Renderer *r = data;
    g_mutex_lock(&r->lock);
    while (!r->is_ending) {
        if (r->opened != r->opening) {
            g_autofree char *path = g_steal_pointer(&r->path);
            r->opened = r->opening;
            g_mutex_unlock(&r->lock);
            change_photo(r, path);
            g_mutex_lock(&r->lock);
        } else if (r->waiting) {
            g_clear_pointer(&r->request, request_free);
            r->request = g_steal_pointer(&r->waiting);
        } else if (find_task(r)) {
            g_mutex_unlock(&r->lock);
            clear_unused_caches(r);
            do_task(r);
            g_mutex_lock(&r->lock);
        } else {
            g_cond_wait(&r->has_news, &r->lock);
        }
    }
    g_mutex_unlock(&r->lock);
    change_photo(r, NULL);
    return NULL;
}

/* ---- The main thread's side ---- */

Renderer *renderer_new(const mt_settings *settings, GError **error)
{
    g_autofree Renderer *r = g_new0(Renderer, 1);
    mt_settings own = *settings;
    own.allow_missing = TRUE;
    own.log = note_warning;
    own.log_data = r;
    r->warnings = g_string_new(NULL);
    r->context = mt_context_new(&own, error);
    own.allow_missing = FALSE;
    r->opener = r->context ? mt_context_new(&own, error) : NULL;
    if (!r->opener) {
        mt_context_free(r->context);
        g_string_free(r->warnings, TRUE);
        return NULL;
    }
    g_mutex_init(&r->lock);
    g_cond_init(&r->has_news);
    r->thread = g_thread_new("renderer", work, r);
    return g_steal_pointer(&r);
}

void renderer_free(Renderer *r)
{
    g_mutex_lock(&r->lock);
    g_clear_pointer(&r->waiting, request_free);
    r->is_ending = TRUE;
    g_cond_signal(&r->has_news);
    g_mutex_unlock(&r->lock);
    g_thread_join(r->thread);
    display_clear(&r->display);
    g_clear_pointer(&r->proof, proof_free);
    mt_context_free(r->context);
    mt_context_free(r->opener);
    g_string_free(r->warnings, TRUE);
    g_mutex_clear(&r->lock);
    g_cond_clear(&r->has_news);
    g_free(r->path);
    g_free(r);
}

void renderer_open(Renderer *r, const char *path, PhotoFunc func, void *data)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&r->lock);
    g_clear_pointer(&r->waiting, request_free);
    g_free(r->path);
    r->path = g_strdup(path);
    r->opening++;
    r->on_photo = func;
    r->photo_data = data;
    g_cond_signal(&r->has_news);
}

void renderer_request(Renderer *r, const Request *request, FrameFunc func, void *data)
{
    Request *copy = request_copy(request, r->context);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&r->lock);
    g_clear_pointer(&r->waiting, request_free);
    r->waiting = copy;
    r->on_frame = func;
    r->frame_data = data;
    g_cond_signal(&r->has_news);
}
