/* Each picture is first sought the quick way, by a few threads. Where that gives only a stand-in,
 * one further thread develops the photo. Where even the quick way is slow, as with previews of full
 * size, empty cells first get a glimpse: the tiny thumbnail that cameras store beside those. */
#include "shoot/thumbnails.h"

#include <gdk/gdk.h>
#include <math.h>

#include "base/background.h"
#include "shoot/recolouring.h"
#include "shoot/small_picture.h"

#define SLOW_READ (20 * G_TIME_SPAN_MILLISECOND)

enum {
    MOST_BYTES = 96 << 20, /* beside the pictures that are wished for */
    MOST_READERS = 4,
};

typedef enum {
    LANE_READ,
    LANE_DEVELOP,
    LANES, /* also: nothing is left to do */
} Lane;

/* What a picture was made for. */
typedef struct {
    int width, height;
    guint revision, colours;
} Purpose;

typedef struct {
    GList link; /* in `recent` */
    Entry *entry;
    ThumbnailUse use;
    cairo_surface_t *surface;
    gsize size;
    Purpose purpose;
    Lane next; /* for that purpose */
    gboolean is_loading, was_glimpsed;
    guint wished_in; /* the number of the last wish that named it */
} Picture;

struct Thumbnails {
    Hub *hub;
    GHashTable *pictures[THUMBNAIL_USES]; /* by entry */
    GQueue recent;                        /* the latest first */
    gsize size;
    ThumbnailWish wishes[THUMBNAIL_USES];
    guint wish_numbers[THUMBNAIL_USES];
    const Entry *spared;
    Recolouring *recolouring;
    guint colours; /* counts the display's profiles */
    Background *lanes[LANES];
    gboolean reading_is_slow;
};

/* ---- The pictures in memory ---- */

static void picture_free(void *data)
{
    Picture *picture = data;
    cairo_surface_destroy(picture->surface);
    entry_unref(picture->entry);
    g_free(picture);
}

static Picture *find(const Thumbnails *t, const Entry *entry, ThumbnailUse use)
{
    return g_hash_table_lookup(t->pictures[use], entry);
}

/* Takes over the surface, which may be NULL. */
static void set_surface(Thumbnails *t, Picture *picture, cairo_surface_t *surface)
{
    cairo_surface_destroy(picture->surface);
    picture->surface = surface;
    t->size -= picture->size;
    picture->was_glimpsed = FALSE;
    picture->size = sizeof(Picture) + (surface ? (gsize)cairo_image_surface_get_stride(surface) *
                                                     cairo_image_surface_get_height(surface)
                                               : 0);
    t->size += picture->size;
}

static Picture *touch(Thumbnails *t, Entry *entry, ThumbnailUse use)
{
    Picture *picture = find(t, entry, use);
    if (picture) {
        g_queue_unlink(&t->recent, &picture->link);
    } else {
        picture = g_new(Picture, 1);
        *picture = (Picture){.link = {picture}, .entry = entry_ref(entry), .use = use};
        set_surface(t, picture, NULL);
        g_hash_table_insert(t->pictures[use], entry, picture);
    }
    g_queue_push_head_link(&t->recent, &picture->link);
    return picture;
}

static void make_room(Thumbnails *t)
{
    for (GList *link = t->recent.tail; link && t->size > MOST_BYTES;) {
        Picture *picture = link->data;
        link = link->prev;
        if (picture->is_loading || picture->wished_in == t->wish_numbers[picture->use])
            continue;
        t->size -= picture->size;
        g_queue_unlink(&t->recent, &picture->link);
        g_hash_table_remove(t->pictures[picture->use], picture->entry);
    }
}

static Purpose purpose_of(const Thumbnails *t, const Picture *picture)
{
    const ThumbnailWish *wish = &t->wishes[picture->use];
    return (Purpose){wish->width, wish->height, picture->entry->revision, t->colours};
}

static Lane lane_for(const Thumbnails *t, const Picture *picture)
{
    const Purpose now = purpose_of(t, picture), *then = &picture->purpose;
    return now.width == then->width && now.height == then->height &&
                   now.revision == then->revision && now.colours == then->colours
               ? picture->next
               : LANE_READ;
}

/* ---- Loading ---- */

typedef struct {
    Thumbnails *thumbnails;
    Picture *picture; /* it stays while it is loading */
    Lane lane;
    Purpose purpose;
    Recolouring *recolouring;
    gboolean is_glimpse, wants_stand_in, is_final;
    GTimeSpan duration;
    cairo_surface_t *surface;
} Load;

static void load_free(void *data)
{
    Load *load = data;
    recolouring_unref(load->recolouring);
    cairo_surface_destroy(load->surface);
    g_free(load);
}

static void do_load(void *data)
{
    Load *load = data;
    const Entry *entry = load->picture->entry;
    const int side = MAX(load->purpose.width, load->purpose.height);
    const gint64 start = g_get_monotonic_time();
    load->is_final = load->lane == LANE_DEVELOP;
    g_autoptr(GdkPixbuf) whole =
        load->is_glimpse ? small_picture_glimpse(entry, side)
        : load->lane == LANE_DEVELOP
            ? small_picture_develop(entry, side)
            : small_picture_read(entry, side, load->wants_stand_in, &load->is_final);
    load->duration = g_get_monotonic_time() - start;
    if (!whole || !(load->is_final || load->wants_stand_in))
        return;
    g_autoptr(GdkPixbuf) fitted =
        small_picture_fit(whole, load->purpose.width, load->purpose.height);
    recolouring_apply(load->recolouring, fitted);
    load->surface = gdk_cairo_surface_create_from_pixbuf(fitted, 1, NULL);
}

static void load_more(void *data);

static void take_load(void *data)
{
    Load *load = data;
    Thumbnails *t = load->thumbnails;
    Picture *picture = load->picture;
    picture->is_loading = FALSE;
    picture->purpose = load->purpose;
    picture->next = load->is_final ? LANES : load->is_glimpse ? LANE_READ : LANE_DEVELOP;
    if (load->lane == LANE_READ && !load->is_glimpse && picture->use != THUMBNAIL_LARGE)
        t->reading_is_slow = load->duration > SLOW_READ;
    if (load->surface)
        set_surface(t, picture, g_steal_pointer(&load->surface));
    picture->was_glimpsed = load->is_glimpse;
    make_room(t);
    load_more(t);
    hub_tell(t->hub, EVENT_THUMBNAIL);
}

static void load_if_due(Thumbnails *t, Picture *picture, gboolean is_glimpse)
{
    const Lane lane = lane_for(t, picture);
    if (is_glimpse && (lane != LANE_READ || picture->surface || picture->was_glimpsed))
        return;
    if (picture->is_loading || lane == LANES || background_is_full(t->lanes[lane]) ||
        (lane == LANE_DEVELOP &&
         (!t->wishes[picture->use].may_develop || picture->entry == t->spared)))
        return;
    const Load load = {.thumbnails = t,
                       .picture = picture,
                       .lane = lane,
                       .purpose = purpose_of(t, picture),
                       .recolouring = recolouring_ref(t->recolouring),
                       .is_glimpse = is_glimpse,
                       .wants_stand_in = !picture->surface || picture->was_glimpsed};
    picture->is_loading = TRUE;
    background_add(t->lanes[lane], g_memdup2(&load, sizeof load));
}

static void load_more(void *data)
{
    Thumbnails *t = data;
    for (ThumbnailUse use = 0; use < THUMBNAIL_USES; use++) {
        const GPtrArray *entries = t->wishes[use].entries;
        for (int glimpses = t->reading_is_slow && use != THUMBNAIL_LARGE; glimpses >= 0; glimpses--)
            for (guint i = 0; entries && i < entries->len; i++)
                load_if_due(t, find(t, entries->pdata[i], use), glimpses);
    }
}

/* ---- Wishes ---- */

void thumbnails_wish(Thumbnails *t, ThumbnailUse use, const ThumbnailWish *wish)
{
    g_clear_pointer(&t->wishes[use].entries, g_ptr_array_unref);
    t->wish_numbers[use]++;
    if (!wish)
        return;
    t->wishes[use] = *wish;
    g_ptr_array_ref(wish->entries);
    for (guint i = wish->entries->len; i-- > 0;)
        touch(t, wish->entries->pdata[i], use)->wished_in = t->wish_numbers[use];
    load_more(t);
}

cairo_surface_t *thumbnails_get(const Thumbnails *t, const Entry *entry, ThumbnailUse use)
{
    const ThumbnailUse choices[] = {use, THUMBNAIL_GRID, THUMBNAIL_STRIP};
    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
        const Picture *picture = find(t, entry, choices[i]);
        if (picture && picture->surface)
            return picture->surface;
    }
    return NULL;
}

gboolean thumbnails_is_settled(const Thumbnails *t, const Entry *entry, ThumbnailUse use)
{
    const Picture *picture = find(t, entry, use);
    return picture && lane_for(t, picture) >= (entry == t->spared ? LANE_DEVELOP : LANES);
}

/* ---- The darkroom's photo ---- */

void thumbnails_spare(Thumbnails *t, const Entry *entry)
{
    t->spared = entry;
}

static cairo_surface_t *fitted_copy(cairo_surface_t *picture, const Purpose *box)
{
    const double width = cairo_image_surface_get_width(picture),
                 height = cairo_image_surface_get_height(picture);
    const double scale = fmin(box->width / width, box->height / height);
    cairo_surface_t *copy =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, MAX((int)lround(width * scale), 1),
                                   MAX((int)lround(height * scale), 1));
    cairo_t *cr = cairo_create(copy);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_paint(cr);
    cairo_destroy(cr);
    return copy;
}

/* Each size is made from the one before. */
void thumbnails_offer(Thumbnails *t, Entry *entry, cairo_surface_t *surface)
{
    Picture *large = touch(t, entry, THUMBNAIL_LARGE);
    if (large->surface == surface)
        return;
    set_surface(t, large, cairo_surface_reference(surface));
    for (ThumbnailUse use = THUMBNAIL_GRID; use < THUMBNAIL_USES; use++) {
        Picture *picture = find(t, entry, use);
        if (picture && picture->purpose.width > 0) {
            surface = fitted_copy(surface, &picture->purpose);
            set_surface(t, picture, surface);
        }
    }
    make_room(t);
    hub_tell(t->hub, EVENT_THUMBNAIL);
}

/* ---- The whole ---- */

void thumbnails_set_display_profile(Thumbnails *t, GBytes *profile)
{
    g_clear_pointer(&t->recolouring, recolouring_unref);
    t->recolouring = recolouring_new(NULL, profile);
    t->colours++;
    load_more(t);
}

Thumbnails *thumbnails_new(Hub *hub)
{
    static const BackgroundWork work = {do_load, take_load, load_free};
    const int readers = MIN((int)g_get_num_processors(), MOST_READERS);
    Thumbnails *t = g_new(Thumbnails, 1);
    *t = (Thumbnails){.hub = hub,
                      .lanes = {background_new(&work, PRIORITY_IN_SIGHT, readers, 2 * readers),
                                background_new(&work, PRIORITY_LATER, 1, 1)}};
    for (ThumbnailUse use = 0; use < THUMBNAIL_USES; use++)
        t->pictures[use] = g_hash_table_new_full(NULL, NULL, NULL, picture_free);
    thumbnails_set_display_profile(t, NULL);
    hub_listen(hub, EVENT_FACTS, load_more, t, NULL);
    return t;
}

void thumbnails_free(Thumbnails *t)
{
    for (Lane lane = 0; lane < LANES; lane++)
        background_free(t->lanes[lane]);
    for (ThumbnailUse use = 0; use < THUMBNAIL_USES; use++) {
        thumbnails_wish(t, use, NULL);
        g_hash_table_unref(t->pictures[use]);
    }
    recolouring_unref(t->recolouring);
    g_free(t);
}
