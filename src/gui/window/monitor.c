/* The monitor's profile, as the ICC Profiles in X Specification publishes it. */
#include "model/display.h"
#include "window/window.h"

static int number_of(GdkDisplay *display, const GdkMonitor *monitor)
{
    for (int i = 0; i < gdk_display_get_n_monitors(display); i++)
        if (gdk_display_get_monitor(display, i) == monitor)
            return i;
    return 0;
}

static GBytes *published_profile(int monitor)
{
    g_autofree char *name =
        monitor ? g_strdup_printf("_ICC_PROFILE_%d", monitor) : g_strdup("_ICC_PROFILE");
    guchar *data;
    int size;
    if (!gdk_property_get(gdk_get_default_root_window(), gdk_atom_intern(name, FALSE), GDK_NONE, 0,
                          64 << 20, FALSE, NULL, NULL, &size, &data))
        return NULL;
    g_autoptr(GBytes) profile = g_bytes_new_take(data, size);
    return display_accepts(profile) ? g_steal_pointer(&profile) : NULL;
}

typedef struct {
    Window *window;
    int monitor;
} Follower;

/* A profile may have been changed while another program had the focus. */
static gboolean follow(GtkWidget *widget, const GdkEvent *event, Follower *follower)
{
    GdkDisplay *display = gtk_widget_get_display(widget);
    const int monitor = number_of(
        display, gdk_display_get_monitor_at_window(display, gtk_widget_get_window(widget)));
    if (monitor != follower->monitor || event->type == GDK_FOCUS_CHANGE) {
        g_autoptr(GBytes) profile = published_profile(monitor);
        editor_set_display_profile(follower->window->editor, profile);
    }
    follower->monitor = monitor;
    return GDK_EVENT_PROPAGATE;
}

void monitor_follow(Window *window)
{
    GtkWidget *widget = GTK_WIDGET(window->widget);
    Follower *follower =
        keep_with(widget, g_memdup2(&(Follower){window, -1}, sizeof(Follower)), g_free);
    g_signal_connect(widget, "map-event", G_CALLBACK(follow), follower);
    g_signal_connect(widget, "configure-event", G_CALLBACK(follow), follower);
    g_signal_connect(widget, "focus-in-event", G_CALLBACK(follow), follower);
}
