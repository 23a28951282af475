#include "mark.h"

#include <glib/gstdio.h>
#include <pango/pango.h>

#include "metol/conf.h"
#include "metol/data.h"
#include "metol/error.h"

#include "text.h"

enum {
    LARGEST_SVG = 64 << 20,
    LONGEST_SIDE = 32767 /* Cairo's limit */
};

GStrv mark_list_folders(const char *config_dir)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    g_ptr_array_add(folders, g_build_filename(config_dir, "watermarks", NULL));
    for (const char *const *data = g_get_system_data_dirs(); *data; data++)
        g_ptr_array_add(folders, g_build_filename(*data, "darktable", "watermarks", NULL));
    g_ptr_array_add(folders, mt_data_path("watermarks"));
    g_ptr_array_add(folders, NULL);
    return (GStrv)g_ptr_array_free(g_steal_pointer(&folders), FALSE);
}

static char *locate(const mt_piece *piece, const char *name, GError **error)
{
    g_auto(GStrv) folders = mark_list_folders(mt_piece_conf(piece, MT_CONF_FOLDER));
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path =
            g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(*folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    if (g_path_is_absolute(name))
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "there is no file '%s'", name);
    else
        mt_set_error(error, MT_ERROR_UNSUPPORTED, "there is no file '%s'; put it into '%s'", name,
                     folders[0]);
    return NULL;
}

/* A drawing that states no size has that of its contents, rounded to whole units. */
static void measure(mark *self)
{
    const RsvgRectangle viewport = {.width = LONGEST_SIDE, .height = LONGEST_SIDE};
    RsvgRectangle box = {0};
    if (!rsvg_handle_get_intrinsic_size_in_pixels(self->drawing, &box.width, &box.height))
        rsvg_handle_get_geometry_for_layer(self->drawing, NULL, &viewport, NULL, &box, NULL);
    self->corner = (mt_point){box.x, box.y};
    self->width = (int)fmin(fmax(round(box.width), 1), G_MAXINT);
    self->height = (int)fmin(fmax(round(box.height), 1), G_MAXINT);
}

/* Older versions of Pango also load each font at its size times the square of the zoom, which fails
 * past 65535 pixels. This leaves room for a font as tall as the drawing, in units of millimetres.
 */
static double most_zoom_for(const mark *self, const char *svg)
{
    const gboolean is_affected = pango_version_check(1, 56, 0) && strstr(svg, "text>");
    return is_affected ? sqrt(16000.0 / MIN(self->width, self->height)) : INFINITY;
}

/* librsvg gets no address for the drawing, and so follows none of its links to other files. */
static gboolean read_svg(mark *self, mt_piece *piece, const params *p, const char *path,
                         GError **error)
{
    GStatBuf file;
    if (g_stat(path, &file) == 0 && file.st_size > LARGEST_SVG)
        return mt_fail(error, MT_ERROR_LIMIT, "'%s' has more than %d MB", path, LARGEST_SVG >> 20);
    g_autofree char *stored = NULL;
    if (!g_file_get_contents(path, &stored, NULL, error))
        return FALSE;
    g_autofree char *svg = watermark_fill_in(piece, p, stored);
    g_autoptr(GError) cause = NULL;
    self->drawing = mt_piece_own(
        piece, rsvg_handle_new_from_data((const guint8 *)svg, strlen(svg), &cause), g_object_unref);
    if (!self->drawing)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is no SVG drawing: %s", path,
                       g_strchomp(cause->message));
    measure(self);
    self->most_zoom = most_zoom_for(self, svg);
    return TRUE;
}

static gboolean read_png(mark *self, mt_piece *piece, const char *path, GError **error)
{
    self->picture = mt_piece_own(piece, cairo_image_surface_create_from_png(path),
                                 (GDestroyNotify)cairo_surface_destroy);
    if (cairo_surface_status(self->picture) != CAIRO_STATUS_SUCCESS)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is no PNG of at most %d pixels a side", path,
                       LONGEST_SIDE);
    self->width = cairo_image_surface_get_width(self->picture);
    self->height = cairo_image_surface_get_height(self->picture);
    return TRUE;
}

gboolean mark_read(mark *self, mt_piece *piece, const params *p, GError **error)
{
    g_autofree char *path = locate(piece, p->filename, error);
    if (!path)
        return FALSE;
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(name, ".png"))
        return read_png(self, piece, path, error);
    return g_str_has_suffix(name, ".svg")
               ? read_svg(self, piece, p, path, error)
               : mt_fail(error, MT_ERROR_INPUT, "'%s' is neither an SVG nor a PNG file", path);
}
