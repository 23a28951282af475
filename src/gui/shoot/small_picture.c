#include "shoot/small_picture.h"

#include <gdk/gdk.h>
#include <metol/metol.h>

static GdkPixbuf *upright(GdkPixbuf *stored)
{
    return stored ? gdk_pixbuf_apply_embedded_orientation(stored) : NULL;
}

static GdkPixbuf *read_jpeg(const char *path, int side)
{
    g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
    g_autoptr(GdkPixbuf) stored = g_content_type_is_mime_type(type, "image/jpeg")
                                      ? gdk_pixbuf_new_from_file_at_size(path, side, side, NULL)
                                      : NULL;
    return upright(stored);
}

static GdkPixbuf *read_embedded(const char *path, int side)
{
    int orientation;
    g_autoptr(GBytes) file = mt_preview_read_at_size(path, side, &orientation, NULL);
    g_autoptr(GInputStream) stream = file ? g_memory_input_stream_new_from_bytes(file) : NULL;
    g_autoptr(GdkPixbuf) stored =
        file ? gdk_pixbuf_new_from_stream_at_scale(stream, side, side, TRUE, NULL, NULL) : NULL;
    if (stored) {
        gdk_pixbuf_remove_option(stored, "orientation");
        gdk_pixbuf_set_option(stored, "orientation", (char[]){(char)('0' + orientation), 0});
    }
    return upright(stored);
}

static GdkPixbuf *develop(const char *path, int side)
{
    g_autoptr(mt_context) context =
        mt_context_new(&(mt_settings){"cpu", .threads = 1, .allow_missing = TRUE}, NULL);
    g_autoptr(mt_photo) photo = context ? mt_photo_open(context, path, NULL) : NULL;
    g_autoptr(mt_edit) edit = photo ? mt_edit_new(context, photo, NULL) : NULL;
    g_autoptr(mt_pipe) pipe =
        edit ? mt_pipe_new(context, photo, edit, &(mt_scaling){side, side, .draft = TRUE}, NULL)
             : NULL;
    if (!pipe)
        return NULL;
    mt_pixels pixels = {.type = MT_SAMPLE_U8};
    mt_pipe_get_size(pipe, &pixels.width, &pixels.height, &pixels.channels);
    g_autoptr(GdkPixbuf) picture =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, pixels.channels == 4, 8, pixels.width, pixels.height);
    pixels.channels = gdk_pixbuf_get_n_channels(picture);
    pixels.data = gdk_pixbuf_get_pixels(picture);
    pixels.stride = gdk_pixbuf_get_rowstride(picture);
    return mt_pipe_render(pipe, &pixels, NULL) ? g_steal_pointer(&picture) : NULL;
}

cairo_surface_t *small_picture_read(const char *path, int side)
{
    static GdkPixbuf *(*const ways[])(const char *, int) = {read_jpeg, read_embedded, develop};
    g_autoptr(GdkPixbuf) picture = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(ways) && !picture; i++)
        picture = ways[i](path, side);
    return picture ? gdk_cairo_surface_create_from_pixbuf(picture, 1, NULL) : NULL;
}

cairo_surface_t *small_picture_read_embedded(const char *path, int side)
{
    g_autoptr(GdkPixbuf) picture = read_embedded(path, side);
    return picture ? gdk_cairo_surface_create_from_pixbuf(picture, 1, NULL) : NULL;
}
