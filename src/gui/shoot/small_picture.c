#include "shoot/small_picture.h"

#include <math.h>

#include "base/settings.h"
#include "shoot/picture_cache.h"
#include "shoot/recolouring.h"

enum {
    AMPLE_PREVIEW = 1400, /* even for a larger view, it beats waiting for the raw */
    LARGEST_CACHED_PREVIEW = 512,
    SMALLEST_DEVELOPED = 512, /* so that larger thumbnails seldom need the raw again */
    MOST_JPEG_REDUCTION = 8,
};

static int longer_side(const GdkPixbuf *picture)
{
    return MAX(gdk_pixbuf_get_width(picture), gdk_pixbuf_get_height(picture));
}

GdkPixbuf *small_picture_fit(GdkPixbuf *picture, int width, int height)
{
    const double across = gdk_pixbuf_get_width(picture), down = gdk_pixbuf_get_height(picture);
    const double scale = fmin(width / across, height / down);
    return gdk_pixbuf_scale_simple(picture, MAX((int)lround(scale * across), 1),
                                   MAX((int)lround(scale * down), 1), GDK_INTERP_BILINEAR);
}

/* ---- Decoding ---- */

/* JPEG decodes quickest at a half, a quarter or an eighth of its size. */
static void choose_size(GdkPixbufLoader *loader, int width, int height, const int *side)
{
    int by = 1;
    while (by < MOST_JPEG_REDUCTION && MAX(width, height) / (2 * by) >= *side)
        by *= 2;
    gdk_pixbuf_loader_set_size(loader, (width + by - 1) / by, (height + by - 1) / by);
}

static void convert_to_srgb(GdkPixbuf *picture)
{
    const char *encoded = gdk_pixbuf_get_option(picture, "icc-profile");
    if (!encoded)
        return;
    gsize size;
    guchar *icc = g_base64_decode(encoded, &size);
    g_autoptr(GBytes) profile = g_bytes_new_take(icc, size);
    g_autoptr(Recolouring) recolouring = recolouring_new(profile, NULL);
    recolouring_apply(recolouring, picture);
}

/* An `orientation` of 0 leaves it to the file. */
static GdkPixbuf *decode(GBytes *file, int side, int orientation)
{
    if (!file || g_bytes_get_size(file) == 0)
        return NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &side);
    const gboolean is_read =
        gdk_pixbuf_loader_write_bytes(loader, file, NULL) && gdk_pixbuf_loader_close(loader, NULL);
    GdkPixbuf *stored = is_read ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    if (!stored)
        return NULL;
    if (orientation) {
        gdk_pixbuf_remove_option(stored, "orientation");
        gdk_pixbuf_set_option(stored, "orientation", (char[]){(char)('0' + orientation), 0});
    }
    convert_to_srgb(stored);
    return gdk_pixbuf_apply_embedded_orientation(stored);
}

static GdkPixbuf *read_jpeg(const char *path, int side)
{
    g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) contents = g_content_type_is_mime_type(type, "image/jpeg")
                                     ? g_file_load_bytes(file, NULL, NULL, NULL)
                                     : NULL;
    return decode(contents, side, 0);
}

GdkPixbuf *small_picture_read_embedded(const char *path, int side)
{
    int orientation = 0;
    g_autoptr(GBytes) file = mt_preview_read_at_size(path, side, &orientation, NULL);
    return decode(file, side, orientation);
}

/* ---- The quick ways ---- */

static GdkPixbuf *keep(const char *look, int side, GdkPixbuf *picture)
{
    GdkPixbuf *kept = longer_side(picture) > side ? small_picture_fit(picture, side, side)
                                                  : g_object_ref(picture);
    if (!gdk_pixbuf_get_has_alpha(kept))
        picture_cache_put(look, side, kept);
    return kept;
}

GdkPixbuf *small_picture_read(const Entry *entry, int side, gboolean wants_stand_in,
                              gboolean *is_final)
{
    g_auto(Facts) facts = facts_read(entry->path, entry->version, FACTS_OF_SIDECAR);
    g_autoptr(GBytes) cached = picture_cache_get(facts.look, side);
    g_autoptr(GdkPixbuf) picture = decode(cached, side, 0);
    *is_final = picture != NULL;
    if (picture || !facts.is_file || (facts.is_edited && !wants_stand_in))
        return g_steal_pointer(&picture);

    const gboolean is_kept = !facts.is_edited && side <= LARGEST_CACHED_PREVIEW;
    side = is_kept ? picture_cache_side(side) : side;
    picture = read_jpeg(entry->path, side);
    const gboolean is_the_photo = picture != NULL;
    if (!picture)
        picture = small_picture_read_embedded(entry->path, side);
    *is_final = picture && !facts.is_edited &&
                (is_the_photo || longer_side(picture) >= MIN(side, AMPLE_PREVIEW));
    return *is_final && is_kept ? keep(facts.look, side, picture) : g_steal_pointer(&picture);
}

GdkPixbuf *small_picture_glimpse(const Entry *entry, int side)
{
    g_auto(Facts) facts = facts_read(entry->path, entry->version, FACTS_OF_SIDECAR);
    g_autoptr(GBytes) cached = picture_cache_get(facts.look, side);
    if (cached || !facts.is_file)
        return decode(cached, side, 0);
    int orientation = 0;
    g_autoptr(GBytes) smallest = mt_preview_read_at_size(entry->path, 1, &orientation, NULL);
    return decode(smallest, side, orientation);
}

/* ---- Developing ---- */

static GdkPixbuf *render(mt_pipe *pipe)
{
    const guint32 grey = 0x777777; /* behind what is transparent, as in the darkroom */
    mt_pixels pixels = {.type = MT_SAMPLE_U8};
    mt_pipe_get_size(pipe, &pixels.width, &pixels.height, &pixels.channels);
    const gboolean has_alpha = pixels.channels % 2 == 0;
    g_autoptr(GdkPixbuf) picture =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, has_alpha, 8, pixels.width, pixels.height);
    pixels.channels = gdk_pixbuf_get_n_channels(picture);
    pixels.data = gdk_pixbuf_get_pixels(picture);
    pixels.stride = gdk_pixbuf_get_rowstride(picture);
    if (!mt_pipe_render(pipe, &pixels, NULL))
        return NULL;
    if (!has_alpha)
        return g_steal_pointer(&picture);
    GdkPixbuf *flat = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, pixels.width, pixels.height);
    gdk_pixbuf_composite_color(picture, flat, 0, 0, pixels.width, pixels.height, 0, 0, 1, 1,
                               GDK_INTERP_NEAREST, 255, 0, 0, 8, grey, grey);
    return flat;
}

static GdkPixbuf *develop(const Entry *entry, const Store *store, int side)
{
    mt_settings settings = editor_settings(&(mt_settings){.device = "cpu"});
    g_autoptr(mt_context) opener = mt_context_new(&settings, NULL);
    settings.allow_missing = TRUE; /* modules, but not a camera's colours */
    g_autoptr(mt_context) context = opener ? mt_context_new(&settings, NULL) : NULL;
    g_autoptr(mt_photo) photo = context ? mt_photo_open(opener, entry->path, NULL) : NULL;
    g_autoptr(mt_edit) edit = photo ? store_read(store, context, photo, NULL) : NULL;
    const mt_scaling scaling = {.max_width = side, .max_height = side, .draft = TRUE};
    g_autoptr(mt_pipe) pipe = edit && mt_edit_override_profile(edit, MT_OUTPUT_TYPE, "srgb", NULL)
                                  ? mt_pipe_new(context, photo, edit, &scaling, NULL)
                                  : NULL;
    return pipe ? render(pipe) : NULL;
}

/* Another size of it may have been developed since this one was asked for. */
GdkPixbuf *small_picture_develop(const Entry *entry, int side)
{
    g_autoptr(Store) store = store_open(entry->path, entry->version);
    g_auto(Facts) facts = facts_of(store, FACTS_OF_SIDECAR);
    g_autoptr(GBytes) cached = picture_cache_get(facts.look, side);
    GdkPixbuf *picture = decode(cached, side, 0);
    if (picture || !facts.is_file)
        return picture;
    side = picture_cache_side(MAX(side, SMALLEST_DEVELOPED));
    picture = develop(entry, store, side);
    if (picture)
        picture_cache_put(facts.look, side, picture);
    return picture;
}
