#include "view/view.h"

#include "view/scene.h"
#include "view/tool.h"
#include "widgets/ink.h"
#include "widgets/layout.h"

enum {
    SPLIT_REACH = 8,
    BUSY_AFTER_MS = 400,
};

typedef enum {
    HOLDS_NOTHING,
    HOLDS_PICTURE,
    HOLDS_SPLIT,
    HOLDS_TOOL,
} Hold;

typedef struct {
    Editor *editor;
    Preview *preview;
    GtkWidget *canvas;
    Hold hold;
    const Tool *holder; /* only to be compared, since it may be gone */
    gboolean has_pointer, is_busy;
    mt_point pointer;
    guint waiting;
} View;

static Tool *tool_in_hand(const View *view)
{
    return view->preview->overviews[LAYER_AFTER] ? editor_tool(view->editor) : NULL;
}

static Tool *holding_tool(const View *view)
{
    Tool *tool = view->hold == HOLDS_TOOL ? tool_in_hand(view) : NULL;
    while (tool && tool != view->holder)
        tool = tool->beneath;
    return tool;
}

static gboolean is_on_split(const View *view, const Pointer *pointer)
{
    const Preview *preview = view->preview;
    return preview->shows_before &&
           fabs(pointer->at.x - preview->split * preview->viewport.width) < SPLIT_REACH;
}

static void moved(const View *view)
{
    hub_tell(view->editor->hub, EVENT_VIEW);
}

/* ---- Input ---- */

/* The topmost tool that answers hides the pointer from those beneath. */
static void hover(void *data, const Pointer *pointer)
{
    static const Pointer far_away = {.at = {-1e4, -1e4}};
    View *view = data;
    view->has_pointer = pointer != NULL;
    pointer = pointer ? pointer : &far_away;
    view->pointer = pointer->at;
    const char *cursor = NULL;
    for (Tool *tool = tool_in_hand(view); tool; tool = tool->beneath) {
        const char *own =
            tool->kind->hover ? tool->kind->hover(tool, cursor ? &far_away : pointer) : NULL;
        cursor = cursor ? cursor : own;
        if (tool->kind->draw)
            gtk_widget_queue_draw(view->canvas);
    }
    canvas_set_cursor(view->canvas, is_on_split(view, pointer) ? "col-resize" : cursor);
}

static gboolean offer_press(View *view, const Pointer *pointer)
{
    Tool *tool = pointer->button == GDK_BUTTON_MIDDLE ? NULL : tool_in_hand(view);
    while (tool && !(tool->kind->press && tool->kind->press(tool, pointer)))
        tool = tool->beneath;
    view->holder = tool;
    return tool != NULL;
}

static void press(void *data, const Pointer *pointer)
{
    View *view = data;
    Viewport *viewport = &view->preview->viewport;
    view->pointer = pointer->at;
    view->hold = !view->editor->document      ? HOLDS_NOTHING
                 : is_on_split(view, pointer) ? HOLDS_SPLIT
                 : offer_press(view, pointer) ? HOLDS_TOOL
                                              : HOLDS_PICTURE;
    if (view->hold == HOLDS_PICTURE && pointer->clicks == 2) {
        viewport_zoom_to(viewport, viewport->zoom > 0 ? 0 : 1, pointer->at);
        moved(view);
    }
    if (view->hold == HOLDS_TOOL)
        gtk_widget_queue_draw(view->canvas);
}

static void drag(void *data, const Pointer *pointer)
{
    View *view = data;
    Preview *preview = view->preview;
    Tool *tool = holding_tool(view);
    const mt_point step = minus(pointer->at, view->pointer);
    view->pointer = pointer->at;
    if (tool && tool->kind->drag)
        tool->kind->drag(tool, pointer);
    if (view->hold == HOLDS_SPLIT)
        preview->split = CLAMP(pointer->at.x / preview->viewport.width, 0.01, 0.99);
    if (view->hold == HOLDS_PICTURE && preview->viewport.zoom > 0) {
        canvas_set_cursor(view->canvas, "grabbing");
        viewport_pan(&preview->viewport, step.x, step.y);
        moved(view);
    }
    gtk_widget_queue_draw(view->canvas);
}

static void release(void *data, const Pointer *pointer)
{
    View *view = data;
    Tool *tool = holding_tool(view);
    if (tool && tool->kind->release)
        tool->kind->release(tool, pointer);
    view->hold = HOLDS_NOTHING;
    hover(view, pointer);
}

static gboolean wheel(void *data, const Pointer *pointer)
{
    View *view = data;
    Tool *tool = tool_in_hand(view);
    while (tool && !(tool->kind->wheel && tool->kind->wheel(tool, pointer)))
        tool = tool->beneath;
    if (view->editor->document && !tool)
        viewport_zoom_by(&view->preview->viewport, pointer->steps, pointer->at);
    moved(view);
    return TRUE;
}

/* ---- Drawing ---- */

/* From the bottom up. Returns the topmost hint, or NULL. */
static const char *draw_tools(const View *view, cairo_t *cr)
{
    const char *hint = NULL;
    for (const Tool *drawn = NULL; drawn != tool_in_hand(view);) {
        Tool *tool = tool_in_hand(view);
        while (tool->beneath != drawn)
            tool = tool->beneath;
        if (tool->kind->draw)
            tool->kind->draw(tool, cr);
        hint = tool->hint ? tool->hint : hint;
        drawn = tool;
    }
    return hint;
}

static void draw(void *data, cairo_t *cr)
{
    const View *view = data;
    const mt_point size = canvas_size(view->canvas);
    const char *news = view->editor->notices->of[NOTICE_PASSING].text;
    scene_draw(view->editor, view->canvas, cr);
    const char *hint = draw_tools(view, cr);
    if (news || hint)
        ink_caption(cr, view->canvas, news ? news : hint, (mt_point){size.x / 2, size.y - 34}, 0.5);
    if (view->is_busy)
        ink_caption(cr, view->canvas, "working…", (mt_point){size.x - 8, 8}, 1);
}

static gboolean show_busy(void *data)
{
    View *view = data;
    view->waiting = 0;
    view->is_busy = TRUE;
    gtk_widget_queue_draw(view->canvas);
    return G_SOURCE_REMOVE;
}

static void follow(void *data)
{
    View *view = data;
    const Editor *editor = view->editor;
    const gboolean is_behind = editor->path && !editor->notices->of[NOTICE_PICTURE].text &&
                               (!preview_is_current(view->preview) || editor->meter->is_picking);
    announce(view->canvas, is_behind          ? "Developing"
                           : editor->document ? "The picture"
                                              : "No picture");
    if (!is_behind) {
        g_clear_handle_id(&view->waiting, g_source_remove);
        view->is_busy = FALSE;
    } else if (!view->waiting && !view->is_busy) {
        view->waiting = g_timeout_add(BUSY_AFTER_MS, show_busy, view);
    }
    gtk_widget_queue_draw(view->canvas);
}

static void follow_thumbnail(void *data)
{
    const View *view = data;
    if (!view->preview->overviews[LAYER_AFTER])
        gtk_widget_queue_draw(view->canvas);
}

static void follow_size(View *view)
{
    Viewport *v = &view->preview->viewport;
    const mt_point size = canvas_size(view->canvas);
    const int density = gtk_widget_get_scale_factor(view->canvas);
    if (size.x == v->width && size.y == v->height && density == v->density)
        return;
    v->width = (int)size.x;
    v->height = (int)size.y;
    v->density = density;
    moved(view);
}

static void view_free(void *data)
{
    g_clear_handle_id(&((View *)data)->waiting, g_source_remove);
    g_free(data);
}

GtkWidget *view_new(Editor *editor)
{
    static const CanvasKind kind = {draw, press, drag, release, hover, wheel};
    View *view = g_new(View, 1);
    *view = (View){editor, editor->preview, named(canvas_new(&kind, view, 200), "view")};
    g_object_set_data(G_OBJECT(view->canvas), "view", keep_with(view->canvas, view, view_free));
    g_signal_connect_swapped(view->canvas, "size-allocate", G_CALLBACK(follow_size), view);
    g_signal_connect_swapped(view->canvas, "notify::scale-factor", G_CALLBACK(follow_size), view);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_VIEW | EVENT_FRAME | EVENT_NOTICE | EVENT_MEASURED,
               follow, view, view->canvas);
    hub_listen(editor->hub, EVENT_THUMBNAIL | EVENT_FOLDER, follow_thumbnail, view, view->canvas);
    return view->canvas;
}

mt_point view_pivot(GtkWidget *canvas)
{
    const View *view = g_object_get_data(G_OBJECT(canvas), "view");
    return view->has_pointer ? view->pointer : times(canvas_size(canvas), 0.5);
}
