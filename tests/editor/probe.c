/* A GTK module that tells the driver where the editor's named widgets are, and what they say. It
 * only looks: all input reaches the editor through the X server. To each byte on the socket
 * METOL_PROBE_FD it answers with one line of JSON. */
#include <glib-unix.h>
#include <gtk/gtk.h>
#include <jansson.h>
#include <unistd.h>

enum {
    TWO_FRAMES_MS = 35,
    WORD_GAP = 5, /* by which a slider's label and value lie further apart than two words */
};

static json_t *text_of(GtkWidget *widget)
{
    if (GTK_IS_COMBO_BOX_TEXT(widget)) {
        g_autofree char *text = gtk_combo_box_text_get_active_text(GTK_COMBO_BOX_TEXT(widget));
        return json_string(text);
    }
    if (GTK_IS_FILE_CHOOSER(widget)) {
        g_autofree char *path = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(widget));
        return json_string(path);
    }
    return json_string(GTK_IS_ENTRY(widget) ? gtk_entry_get_text(GTK_ENTRY(widget))
                       : GTK_IS_HEADER_BAR(widget)
                           ? gtk_header_bar_get_title(GTK_HEADER_BAR(widget))
                           : atk_object_get_name(gtk_widget_get_accessible(widget)));
}

/* A slider or a wheel draws the text that it announces. */
static gboolean is_cut(GtkWidget *widget)
{
    if (GTK_IS_LABEL(widget))
        return pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(widget)));
    if (!GTK_IS_DRAWING_AREA(widget))
        return FALSE;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(
        widget, atk_object_get_name(gtk_widget_get_accessible(widget)));
    int width;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width + WORD_GAP > gtk_widget_get_allocated_width(widget);
}

static void describe(GtkWidget *widget, void *list)
{
    GtkWidget *top = gtk_widget_get_toplevel(widget);
    const char *name = GTK_IS_MENU_ITEM(widget)             ? "item"
                       : GTK_IS_FILE_CHOOSER_DIALOG(widget) ? "chooser"
                                                            : gtk_widget_get_name(widget);
    int x, y, left, above;
    if (!gtk_widget_get_mapped(widget))
        return;
    if ((!g_str_has_prefix(name, "Gtk") || is_cut(widget)) &&
        gtk_widget_translate_coordinates(widget, top, 0, 0, &x, &y)) {
        gdk_window_get_origin(gtk_widget_get_window(top), &left, &above);
        const int scale = gtk_widget_get_scale_factor(widget);
        json_array_append_new(
            list, json_pack("[s iiii o? bb]", name, scale * (left + x), scale * (above + y),
                            scale * gtk_widget_get_allocated_width(widget),
                            scale * gtk_widget_get_allocated_height(widget), text_of(widget),
                            gtk_widget_is_sensitive(widget), is_cut(widget)));
    }
    if (GTK_IS_CONTAINER(widget))
        gtk_container_forall(GTK_CONTAINER(widget), describe, list);
}

static gboolean answer(void *fd)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    json_t *list = json_array();
    for (const GList *window = windows; window; window = window->next)
        describe(window->data, list);
    if (json_dumpfd(list, GPOINTER_TO_INT(fd), JSON_COMPACT) != 0 ||
        write(GPOINTER_TO_INT(fd), "\n", 1) != 1)
        g_warning("the driver has gone");
    json_decref(list);
    return G_SOURCE_REMOVE;
}

static gboolean answer_after_layout(void *fd)
{
    g_timeout_add_full(G_PRIORITY_LOW, TWO_FRAMES_MS, answer, fd, NULL);
    return G_SOURCE_REMOVE;
}

/* The input that was sent before the question is handled first. */
static gboolean take_question(int fd, GIOCondition condition G_GNUC_UNUSED,
                              void *unused G_GNUC_UNUSED)
{
    char byte;
    gdk_display_sync(gdk_display_get_default());
    g_idle_add_full(G_PRIORITY_LOW, answer_after_layout, GINT_TO_POINTER(fd), NULL);
    return read(fd, &byte, 1) == 1;
}

G_MODULE_EXPORT void gtk_module_init(void);

void gtk_module_init(void)
{
    g_unix_fd_add((int)g_ascii_strtoll(g_getenv("METOL_PROBE_FD"), NULL, 10), G_IO_IN,
                  take_question, NULL);
}
