#include "shoot/thumbnails.h"

#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

#include "shoot/small_picture.h"

enum {
    SIDE = 256,
    MOST_KEPT = 400,
    MOST_WAITING = 64,
    NICENESS = 15,
};

typedef struct {
    GList link; /* in `recent` */
    char *path;
    cairo_surface_t *surface;
    gboolean is_read;
} Thumbnail;

struct Thumbnails {
    Hub *hub;
    GHashTable *by_path;
    GQueue recent; /* the latest first */
    GThreadPool *reader;
    gboolean is_reading;
    guint starting;
};

typedef struct {
    Thumbnails *thumbnails;
    char *path;
    cairo_surface_t *surface;
} Reading;

static void thumbnail_free(void *data)
{
    Thumbnail *thumbnail = data;
    cairo_surface_destroy(thumbnail->surface);
    g_free(thumbnail->path);
    g_free(thumbnail);
}

static Thumbnail *touch(Thumbnails *t, const char *path)
{
    Thumbnail *thumbnail = g_hash_table_lookup(t->by_path, path);
    if (thumbnail) {
        g_queue_unlink(&t->recent, &thumbnail->link);
    } else {
        thumbnail = g_new(Thumbnail, 1);
        *thumbnail = (Thumbnail){{thumbnail}, g_strdup(path)};
        g_hash_table_insert(t->by_path, thumbnail->path, thumbnail);
    }
    g_queue_push_head_link(&t->recent, &thumbnail->link);
    if (t->recent.length > MOST_KEPT)
        g_hash_table_remove(t->by_path,
                            ((Thumbnail *)g_queue_pop_tail_link(&t->recent)->data)->path);
    return thumbnail;
}

static gboolean read_next(void *data)
{
    Thumbnails *t = data;
    const GList *link = t->recent.head;
    t->starting = 0;
    for (int i = 0; link && i < MOST_WAITING && !t->is_reading; i++, link = link->next) {
        const Thumbnail *thumbnail = link->data;
        const Reading reading = {t, thumbnail->is_read ? NULL : g_strdup(thumbnail->path)};
        t->is_reading = reading.path != NULL;
        if (t->is_reading)
            g_thread_pool_push(t->reader, g_memdup2(&reading, sizeof reading), NULL);
    }
    return G_SOURCE_REMOVE;
}

static void read_next_soon(Thumbnails *t)
{
    if (!t->is_reading && !t->starting)
        t->starting = g_idle_add(read_next, t);
}

static gboolean take_reading(void *data)
{
    g_autofree Reading *reading = data;
    Thumbnails *t = reading->thumbnails;
    Thumbnail *thumbnail = g_hash_table_lookup(t->by_path, reading->path);
    if (thumbnail && !thumbnail->is_read) {
        thumbnail->surface = g_steal_pointer(&reading->surface);
        thumbnail->is_read = TRUE;
    }
    cairo_surface_destroy(reading->surface);
    g_free(reading->path);
    t->is_reading = FALSE;
    read_next_soon(t);
    hub_tell(t->hub, EVENT_THUMBNAIL);
    return G_SOURCE_REMOVE;
}

/* On Linux a thread has a priority of its own, and this one yields to the picture in the view. */
static void read_one(void *data, void *unused G_GNUC_UNUSED)
{
    Reading *reading = data;
    (void)setpriority(PRIO_PROCESS, gettid(), NICENESS);
    reading->surface = small_picture_read(reading->path, SIDE);
    g_idle_add(take_reading, reading);
}

Thumbnails *thumbnails_new(Hub *hub)
{
    const Thumbnails t = {hub, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, thumbnail_free),
                          .reader = g_thread_pool_new(read_one, NULL, 1, TRUE, NULL)};
    return g_memdup2(&t, sizeof t);
}

void thumbnails_free(Thumbnails *t)
{
    g_clear_handle_id(&t->starting, g_source_remove);
    g_thread_pool_free(t->reader, FALSE, TRUE);
    g_hash_table_unref(t->by_path);
    g_free(t);
}

cairo_surface_t *thumbnails_get(Thumbnails *t, const char *path)
{
    const Thumbnail *thumbnail = touch(t, path);
    if (!thumbnail->is_read)
        read_next_soon(t);
    return thumbnail->surface;
}

cairo_surface_t *thumbnails_peek(const Thumbnails *t, const char *path)
{
    const Thumbnail *thumbnail = g_hash_table_lookup(t->by_path, path);
    return thumbnail ? thumbnail->surface : NULL;
}

void thumbnails_replace(Thumbnails *t, const char *path, cairo_surface_t *picture)
{
    const int width = cairo_image_surface_get_width(picture);
    const int height = cairo_image_surface_get_height(picture);
    const double scale = fmin((double)SIDE / MAX(width, height), 1);
    Thumbnail *thumbnail = touch(t, path);
    cairo_surface_destroy(thumbnail->surface);
    thumbnail->is_read = TRUE;
    thumbnail->surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, MAX((int)(width * scale), 1), MAX((int)(height * scale), 1));
    cairo_t *cr = cairo_create(thumbnail->surface);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
}
