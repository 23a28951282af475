/* One to four photos, large. Fitted, they are the thumbnails' large pictures, which come at once.
 * Zoomed, they are developed. */
#include "lighttable/lighttable.h"
#include "lighttable/marks.h"
#include "view/scene.h"
#include "widgets/canvas.h"
#include "widgets/peaking.h"
#include "widgets/picture.h"

enum {
    CAPTION_HEIGHT = 26,
    INSET = 10,
    MARKS_WIDTH = 120,
    USUAL_SIDE = 6000, /* of a photo, until one has been opened */
};

typedef struct {
    Editor *editor;
    Comparison *comparison;
    GtkWidget *canvas;
    int columns;
    int likely_side;
    gboolean has_pointer;
    mt_point pointer;
    int held; /* the pane that is being dragged */
} Compare;

/* ---- Panes ---- */

static mt_point corner_of(const Compare *c, int pane)
{
    const Viewport *v = &c->comparison->viewport;
    const int row = pane / c->columns;
    return (mt_point){pane % c->columns * v->width, row * (v->height + CAPTION_HEIGHT)};
}

/* The active one, if no photo is there. */
static int pane_at(const Compare *c, mt_point at)
{
    const Comparison *comparison = c->comparison;
    const Viewport *v = &comparison->viewport;
    const int pane = (int)(at.y / (v->height + CAPTION_HEIGHT)) * c->columns +
                     MIN((int)(at.x / MAX(v->width, 1)), c->columns - 1);
    return pane >= 0 && pane < comparison->panes && comparison->entries[pane] ? pane
                                                                              : comparison->active;
}

static cairo_surface_t *picture_of(const Compare *c, int pane)
{
    const Entry *entry = c->comparison->entries[pane];
    return entry ? thumbnails_get(c->editor->thumbnails, entry, THUMBNAIL_LARGE) : NULL;
}

/* Until the photo is developed, its size is guessed from its picture's shape. */
static Viewport viewport_of(const Compare *c, int pane)
{
    const Preview *developed = comparison_developed(c->comparison, pane);
    if (developed)
        return developed->viewport;
    Viewport v = c->comparison->viewport;
    cairo_surface_t *picture = picture_of(c, pane);
    const int width = picture ? cairo_image_surface_get_width(picture) : 3;
    const int height = picture ? cairo_image_surface_get_height(picture) : 2;
    v.full_width = MAX(c->likely_side * width / MAX(width, height), 1);
    v.full_height = MAX(c->likely_side * height / MAX(width, height), 1);
    return v;
}

/* Takes the columns that leave the most room for a square. */
static void lay_out(void *data)
{
    Compare *c = data;
    Viewport *v = &c->comparison->viewport;
    const Viewport before = *v;
    const mt_point size = canvas_size(c->canvas);
    const int panes = c->comparison->panes;
    v->width = v->height = 0;
    v->density = gtk_widget_get_scale_factor(c->canvas);
    for (int columns = 1; columns <= panes; columns++) {
        const int width = (int)size.x / columns;
        const int height = MAX((int)size.y / ((panes + columns - 1) / columns) - CAPTION_HEIGHT, 1);
        if (MIN(width, height) >= MIN(v->width, v->height)) {
            c->columns = columns;
            v->width = width;
            v->height = height;
        }
    }
    if (v->width != before.width || v->height != before.height || v->density != before.density) {
        comparison_refresh(c->comparison);
        hub_tell(c->editor->hub, EVENT_VIEW);
    }
}

/* ---- Drawing ---- */

static void draw_stand_in(const Compare *c, cairo_t *cr, int pane, cairo_surface_t *picture)
{
    const Viewport v = viewport_of(c, pane);
    const mt_scaling box = viewport_box(&v);
    const mt_point fitted = times((mt_point){box.max_width, box.max_height}, 1.0 / v.density);
    const Area area = v.zoom > 0 ? viewport_picture(&v)
                                 : (Area){(v.width - fitted.x) / 2, (v.height - fitted.y) / 2,
                                          fitted.x, fitted.y};
    const cairo_rectangle_t room = {area.x, area.y, area.width, area.height};
    picture_draw(cr, picture, room, v.density, 1);
    if (c->editor->preview->shows_peaking && v.zoom == 0)
        picture_draw(cr, peaking_of(picture), room, v.density, 1);
}

/* Returns whether nothing is still to come. */
static gboolean draw_picture(Compare *c, cairo_t *cr, int pane)
{
    const Comparison *comparison = c->comparison;
    const Viewport *v = &comparison->viewport;
    Preview *developed = comparison_developed(comparison, pane);
    cairo_surface_t *picture = picture_of(c, pane);
    if (picture && !(developed && developed->overviews[LAYER_AFTER]))
        draw_stand_in(c, cr, pane, picture);
    if (developed) {
        developed->shows_peaking = c->editor->preview->shows_peaking;
        c->likely_side = MAX(developed->viewport.full_width, developed->viewport.full_height);
        scene_draw_picture(developed, cr);
    }
    const gboolean is_zoomed = v->zoom > 0 && comparison->closeups[pane];
    const char *failure = is_zoomed ? closeup_failure(comparison->closeups[pane]) : NULL;
    const gboolean is_done =
        is_zoomed ? failure || (developed && preview_is_current(developed))
                  : thumbnails_is_settled(c->editor->thumbnails, comparison->entries[pane],
                                          THUMBNAIL_LARGE);
    if (failure || (is_zoomed && !is_done))
        ink_caption(cr, c->canvas, failure ? failure : "working…", (mt_point){8, 8}, 0);
    else if (is_done && !picture && !developed)
        ink_caption(cr, c->canvas, "no picture", (mt_point){v->width / 2.0, v->height / 2.0}, 0.5);
    return is_done;
}

static void draw_caption(const Compare *c, cairo_t *cr, const Entry *entry, gboolean is_lit)
{
    const Viewport *v = &c->comparison->viewport;
    const double room = v->width - 3 * INSET - MARKS_WIDTH, top = v->height;
    g_autofree char *title = entry_title(entry);
    ink_grey(cr, is_lit ? 0.44 : GREY_PANEL);
    ink_fill(cr, 0, top, v->width, CAPTION_HEIGHT);
    ink_grey(cr, GREY_BRIGHT);
    const double used =
        2 * INSET + ink_text(cr, c->canvas, title, (mt_point){INSET, top + 5}, 0, room);
    ink_grey(cr, is_lit ? GREY_TEXT : GREY_DIM);
    if (entry->facts.exposure && room - used > MARKS_WIDTH / 2.0)
        ink_text(cr, c->canvas, entry->facts.exposure, (mt_point){INSET + used, top + 5}, 0,
                 room - used);
    marks_draw(
        cr, c->canvas, entry,
        (mt_point){v->width - INSET - MARKS_WIDTH, top + (CAPTION_HEIGHT - MARKS_HEIGHT) / 2.0},
        MARKS_WIDTH);
}

static gboolean draw_pane(Compare *c, cairo_t *cr, int pane)
{
    const Comparison *comparison = c->comparison;
    const Viewport *v = &comparison->viewport;
    const gboolean is_lit = comparison->panes > 1 && pane == comparison->active;
    const mt_point corner = corner_of(c, pane);
    cairo_save(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_rectangle(cr, 0, 0, v->width, v->height + CAPTION_HEIGHT);
    cairo_clip(cr);
    const gboolean is_done = draw_picture(c, cr, pane);
    draw_caption(c, cr, comparison->entries[pane], is_lit);
    if (comparison->panes > 1) {
        ink_grey(cr, is_lit ? GREY_TEXT : GREY_WELL);
        cairo_set_line_width(cr, 2);
        cairo_rectangle(cr, 1, 1, v->width - 2, v->height + CAPTION_HEIGHT - 2);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
    return is_done;
}

static void draw(void *data, cairo_t *cr)
{
    Compare *c = data;
    gboolean is_done = TRUE;
    ink_grey(cr, GREY_SURROUND);
    cairo_paint(cr);
    for (int pane = 0; pane < c->comparison->panes; pane++)
        if (c->comparison->entries[pane])
            is_done &= draw_pane(c, cr, pane);
    announce(c->canvas, is_done ? "The photos" : "Loading");
    marks_draw_news(cr, c->canvas, c->editor->notices->of[NOTICE_PASSING].text,
                    editor_why_empty(c->editor));
}

/* ---- Zooming ---- */

/* Gives all panes the view of one. */
static void share(const Compare *c, const Viewport *v)
{
    c->comparison->viewport.zoom = v->zoom;
    c->comparison->viewport.centre = v->centre;
    comparison_refresh(c->comparison);
    hub_tell(c->editor->hub, EVENT_VIEW);
}

/* The viewport under the pointer, and the pointer's place in it. */
static Viewport pointed_at(const Compare *c, mt_point *pivot)
{
    const int pane = c->has_pointer ? pane_at(c, c->pointer) : c->comparison->active;
    const Viewport v = viewport_of(c, pane);
    *pivot = c->has_pointer ? minus(c->pointer, corner_of(c, pane))
                            : (mt_point){v.width / 2.0, v.height / 2.0};
    return v;
}

void compare_zoom_to(GtkWidget *compare, double zoom)
{
    const Compare *c = g_object_get_data(G_OBJECT(compare), "compare");
    mt_point pivot;
    Viewport v = pointed_at(c, &pivot);
    viewport_zoom_to(&v, zoom, pivot);
    share(c, &v);
}

void compare_zoom_by(GtkWidget *compare, int steps)
{
    const Compare *c = g_object_get_data(G_OBJECT(compare), "compare");
    mt_point pivot;
    Viewport v = pointed_at(c, &pivot);
    viewport_zoom_by(&v, steps, pivot);
    share(c, &v);
}

/* ---- Input ---- */

static void hover(void *data, const Pointer *pointer)
{
    Compare *c = data;
    c->has_pointer = pointer != NULL;
    if (pointer)
        c->pointer = pointer->at;
    canvas_set_cursor(c->canvas, NULL);
}

static void press(void *data, const Pointer *pointer)
{
    Compare *c = data;
    hover(c, pointer);
    c->held = pane_at(c, pointer->at);
    editor_go(c->editor, c->comparison->entries[c->held]);
    if (pointer->clicks == 2)
        compare_zoom_to(c->canvas, c->comparison->viewport.zoom > 0 ? 0 : 1);
}

static void drag(void *data, const Pointer *pointer)
{
    Compare *c = data;
    Viewport v = viewport_of(c, c->held);
    const mt_point step = minus(pointer->at, c->pointer);
    c->pointer = pointer->at;
    if (v.zoom == 0)
        return;
    canvas_set_cursor(c->canvas, "grabbing");
    viewport_pan(&v, step.x, step.y);
    share(c, &v);
}

static gboolean wheel(void *data, const Pointer *pointer)
{
    hover(data, pointer);
    compare_zoom_by(((Compare *)data)->canvas, pointer->steps);
    return TRUE;
}

static gboolean take_key(void *data, const GdkEventKey *event)
{
    const Compare *c = data;
    const Comparison *comparison = c->comparison;
    const int step = event->keyval == GDK_KEY_Down ? 1 : comparison->panes - 1;
    Entry *other = comparison->entries[(comparison->active + step) % comparison->panes];
    if (event->keyval == GDK_KEY_Up || event->keyval == GDK_KEY_Down)
        editor_go(c->editor, other ? other : c->editor->current);
    else if (event->keyval == GDK_KEY_Escape)
        editor_set_mode(c->editor, MODE_GRID);
    else if (event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter)
        editor_set_mode(c->editor, MODE_DARKROOM);
    else
        return FALSE;
    return TRUE;
}

static void redraw(void *data)
{
    gtk_widget_queue_draw(((Compare *)data)->canvas);
}

GtkWidget *compare_new(Editor *editor)
{
    static const CanvasKind kind = {draw, press, drag, hover, hover, wheel, take_key, g_free};
    Compare *c = g_new(Compare, 1);
    *c = (Compare){.editor = editor,
                   .comparison = editor->comparison,
                   .canvas = named(canvas_new(&kind, c, 200), "compare"),
                   .columns = 1,
                   .likely_side = USUAL_SIDE};
    g_object_set_data(G_OBJECT(c->canvas), "compare", c);
    g_signal_connect_swapped(c->canvas, "size-allocate", G_CALLBACK(lay_out), c);
    hub_listen(editor->hub, EVENT_MODE, lay_out, c, c->canvas);
    hub_listen(editor->hub, EVENT_FOLDER | EVENT_THUMBNAIL | EVENT_VIEW | EVENT_NOTICE, redraw, c,
               c->canvas);
    return c->canvas;
}
