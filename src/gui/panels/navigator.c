#include "panels/navigator.h"

#include "widgets/canvas.h"
#include "widgets/ink.h"
#include "widgets/layout.h"
#include "widgets/picture.h"

enum {
    HEIGHT = 134,
    INSET = 6,
};

typedef struct {
    Editor *editor;
    GtkWidget *canvas;
} Navigator;

static cairo_surface_t *picture_of(const Navigator *n)
{
    const Frame *overview = n->editor->preview->overviews[LAYER_AFTER];
    return overview ? overview->surface : NULL;
}

static cairo_rectangle_t place_of(const Navigator *n)
{
    const mt_point size = canvas_size(n->canvas);
    const cairo_rectangle_t room = {INSET, INSET, size.x - 2 * INSET, size.y - 2 * INSET};
    return picture_place(picture_of(n), room, gtk_widget_get_scale_factor(n->canvas));
}

/* Two bilinear steps take sixteen samples for a pixel, and far less time than Cairo's good filter,
 * which a slider would have to wait for. */
static void draw_reduced(const Navigator *n, cairo_t *cr, cairo_rectangle_t place)
{
    const int density = gtk_widget_get_scale_factor(n->canvas);
    const cairo_rectangle_t twice = {0, 0, 2 * density * place.width, 2 * density * place.height};
    cairo_surface_t *between =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)twice.width, (int)twice.height);
    cairo_t *first = cairo_create(between);
    picture_draw(first, picture_of(n), twice, 1, 1);
    cairo_destroy(first);
    picture_draw(cr, between, place, density, 1);
    cairo_surface_destroy(between);
}

static void draw(void *data, cairo_t *cr)
{
    const Navigator *n = data;
    const Viewport *viewport = &n->editor->preview->viewport;
    ink_grey(cr, GREY_WELL);
    cairo_paint(cr);
    if (!picture_of(n))
        return;
    const cairo_rectangle_t place = place_of(n);
    draw_reduced(n, cr, place);
    if (viewport->zoom == 0)
        return;
    const Area seen = viewport_visible(viewport);
    const cairo_rectangle_t frame = {
        round(place.x + seen.x * place.width), round(place.y + seen.y * place.height),
        round(seen.width * place.width), round(seen.height * place.height)};
    cairo_rectangle(cr, place.x, place.y, place.width, place.height);
    cairo_rectangle(cr, frame.x, frame.y, frame.width, frame.height);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    ink_colour(cr, 0, 0.45);
    cairo_fill(cr);
    cairo_rectangle(cr, frame.x - 0.5, frame.y - 0.5, frame.width + 1, frame.height + 1);
    ink_outline(cr, TRUE);
}

/* A fitted view goes to 100 % there. */
static void look_at(void *data, const Pointer *pointer)
{
    const Navigator *n = data;
    Viewport *viewport = &n->editor->preview->viewport;
    if (!picture_of(n))
        return;
    const cairo_rectangle_t place = place_of(n);
    viewport->zoom = viewport->zoom > 0 ? viewport->zoom : 1;
    viewport->centre = (mt_point){CLAMP((pointer->at.x - place.x) / place.width, 0, 1),
                                  CLAMP((pointer->at.y - place.y) / place.height, 0, 1)};
    hub_tell(n->editor->hub, EVENT_VIEW);
}

static gboolean wheel(void *data, const Pointer *pointer)
{
    const Navigator *n = data;
    Viewport *v = &n->editor->preview->viewport;
    if (picture_of(n))
        viewport_zoom_by(v, pointer->steps, (mt_point){v->width / 2.0, v->height / 2.0});
    hub_tell(n->editor->hub, EVENT_VIEW);
    return TRUE;
}

static void redraw(void *canvas)
{
    gtk_widget_queue_draw(canvas);
}

GtkWidget *navigator_new(Editor *editor)
{
    static const CanvasKind kind = {draw, look_at, look_at, .wheel = wheel, .free = g_free};
    Navigator *n = g_new(Navigator, 1);
    *n = (Navigator){editor, named(canvas_new(&kind, n, HEIGHT), "navigator")};
    gtk_widget_set_can_focus(n->canvas, FALSE);
    hub_listen(editor->hub, EVENT_PHOTO | EVENT_FRAME | EVENT_VIEW, redraw, n->canvas, n->canvas);
    return n->canvas;
}
