#include "widgets/canvas.h"

typedef struct {
    const CanvasKind *kind;
    void *data;
    guint button; /* that is held */
    const char *cursor;
} Canvas;

static void canvas_free(void *data)
{
    Canvas *canvas = data;
    if (canvas->kind->free)
        canvas->kind->free(canvas->data);
    g_free(canvas);
}

static Pointer pointer_of(const Canvas *canvas, const GdkEvent *event)
{
    GdkModifierType keys = 0;
    GdkScrollDirection direction;
    Pointer pointer = {.button = canvas->button,
                       .clicks = event->type == GDK_2BUTTON_PRESS ? 2 : 1};
    gdk_event_get_coords(event, &pointer.at.x, &pointer.at.y);
    gdk_event_get_state(event, &keys);
    if (gdk_event_get_scroll_direction(event, &direction))
        pointer.steps = direction == GDK_SCROLL_UP || direction == GDK_SCROLL_LEFT ? 1 : -1;
    pointer.with_shift = (keys & GDK_SHIFT_MASK) != 0;
    pointer.with_ctrl = (keys & GDK_CONTROL_MASK) != 0;
    return pointer;
}

static gboolean call(void (*hook)(void *, const Pointer *), const Canvas *canvas,
                     const Pointer *pointer)
{
    if (hook)
        hook(canvas->data, pointer);
    return hook != NULL;
}

static gboolean take_event(GtkWidget *widget, GdkEvent *event, Canvas *canvas)
{
    const CanvasKind *kind = canvas->kind;
    Pointer pointer = pointer_of(canvas, event);
    switch (event->type) {
    case GDK_BUTTON_PRESS:
    case GDK_2BUTTON_PRESS:
        gtk_widget_grab_focus(widget);
        pointer.button = canvas->button = event->button.button;
        return call(kind->press, canvas, &pointer);
    case GDK_MOTION_NOTIFY:
        if (!(event->motion.state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)))
            canvas->button = 0; /* a popover took the release */
        return call(canvas->button ? kind->drag : kind->hover, canvas, &pointer);
    case GDK_BUTTON_RELEASE:
        canvas->button = 0;
        return pointer.button && call(kind->release, canvas, &pointer);
    case GDK_LEAVE_NOTIFY:
        return !canvas->button && call(kind->hover, canvas, NULL);
    case GDK_SCROLL:
        return pointer.steps && kind->wheel && kind->wheel(canvas->data, &pointer);
    case GDK_KEY_PRESS:
        return kind->key && kind->key(canvas->data, &event->key);
    default:
        return FALSE;
    }
}

static gboolean draw(GtkWidget *widget G_GNUC_UNUSED, cairo_t *cr, Canvas *canvas)
{
    canvas->kind->draw(canvas->data, cr);
    return TRUE;
}

GtkWidget *canvas_new(const CanvasKind *kind, void *data, int height)
{
    GtkWidget *widget = gtk_drawing_area_new();
    Canvas *canvas = g_memdup2(&(Canvas){kind, data}, sizeof(Canvas));
    gtk_widget_set_size_request(widget, -1, height);
    gtk_widget_set_can_focus(widget, kind->press != NULL);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                      GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK |
                                      (kind->wheel ? GDK_SCROLL_MASK : 0));
    g_object_set_data_full(G_OBJECT(widget), "canvas", canvas, canvas_free);
    g_signal_connect(widget, "event", G_CALLBACK(take_event), canvas);
    g_signal_connect(widget, "draw", G_CALLBACK(draw), canvas);
    return widget;
}

mt_point canvas_size(GtkWidget *canvas)
{
    return (mt_point){gtk_widget_get_allocated_width(canvas),
                      gtk_widget_get_allocated_height(canvas)};
}

void canvas_set_cursor(GtkWidget *widget, const char *name)
{
    Canvas *canvas = g_object_get_data(G_OBJECT(widget), "canvas");
    if (g_strcmp0(name, canvas->cursor) == 0 || !gtk_widget_get_realized(widget))
        return;
    g_autoptr(GdkCursor) cursor =
        name ? gdk_cursor_new_from_name(gtk_widget_get_display(widget), name) : NULL;
    gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
    canvas->cursor = name;
}
