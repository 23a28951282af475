#include "widgets/layout.h"

GtkWidget *row_new(const char *style)
{
    return styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2), style);
}

GtkWidget *column_new(const char *style)
{
    return styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), style);
}

GtkWidget *add(GtkWidget *box, GtkWidget *child)
{
    gtk_container_add(GTK_CONTAINER(box), child);
    return child;
}

GtkWidget *add_wide(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, TRUE, TRUE, 0);
    return child;
}

GtkWidget *beside(GtkWidget *control, GtkWidget *button)
{
    GtkWidget *row = row_new(NULL);
    add_wide(row, control);
    add(row, button);
    return row;
}

GtkWidget *named(GtkWidget *widget, const char *name)
{
    gtk_widget_set_name(widget, name);
    return widget;
}

void announce(GtkWidget *widget, const char *text)
{
    AtkObject *accessible = gtk_widget_get_accessible(widget);
    if (text && g_strcmp0(text, atk_object_get_name(accessible)) != 0)
        atk_object_set_name(accessible, text);
}

GtkWidget *styled(GtkWidget *widget, const char *style)
{
    if (style)
        gtk_style_context_add_class(gtk_widget_get_style_context(widget), style);
    return widget;
}

void *keep_with(GtkWidget *widget, void *data, GDestroyNotify free_data)
{
    g_signal_connect_data(widget, "destroy", G_CALLBACK(gtk_true), data,
                          (GClosureNotify)G_CALLBACK(free_data), 0);
    return data;
}

GtkWidget *label_new(const char *text, const char *style)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                               PANGO_ELLIPSIZE_END, "max-width-chars", 1, "single-line-mode", TRUE,
                               NULL),
                  style);
}

GtkWidget *paragraph_new(const char *text, const char *style)
{
    return styled(g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                               "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 20,
                               "max-width-chars", 20, NULL),
                  style);
}

GtkWidget *scroller_new(GtkWidget *child)
{
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "overlay-scrolling", FALSE, "kinetic-scrolling", FALSE, NULL);
    add(scroller, child);
    return scroller;
}

typedef struct {
    GtkWidget *box;
    const Contents *contents;
    void *data;
    char *signature;
    guint pending;
} Filling;

static void filling_free(void *data)
{
    Filling *filling = data;
    g_clear_handle_id(&filling->pending, g_source_remove);
    g_free(filling->signature);
    g_free(filling);
}

static void destroy_child(GtkWidget *child, void *unused G_GNUC_UNUSED)
{
    gtk_widget_destroy(child);
}

static gboolean refill(void *data)
{
    Filling *filling = data;
    g_autoptr(GString) signature = g_string_new(NULL);
    g_autofree char *last = filling->signature;
    const gboolean is_ready = filling->contents->sign(filling->data, signature);
    filling->pending = 0;
    filling->signature = is_ready ? g_strdup(signature->str) : NULL;
    gtk_widget_set_sensitive(filling->box, is_ready);
    if (is_ready && g_strcmp0(last, signature->str) != 0) {
        gtk_container_foreach(GTK_CONTAINER(filling->box), destroy_child, NULL);
        filling->contents->fill(filling->data, filling->box);
        gtk_widget_show_all(filling->box);
    }
    return G_SOURCE_REMOVE;
}

/* Not at once, since a child may be the cause; but before any further input. */
static void refill_soon(void *data)
{
    Filling *filling = data;
    if (!filling->pending)
        filling->pending = g_idle_add_full(G_PRIORITY_HIGH, refill, filling, NULL);
}

GtkWidget *keep_filled(GtkWidget *box, Hub *hub, const Contents *contents, void *data)
{
    Filling *filling = g_memdup2(&(Filling){box, contents, data}, sizeof(Filling));
    hub_listen(hub, contents->events, refill_soon, keep_with(box, filling, filling_free), box);
    refill(filling);
    return box;
}
