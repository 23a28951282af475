/* Drawing a new shape. It enters the edit when it is finished. */
#include "view/figure.h"
#include "view/shaper.h"
#include "widgets/buttons.h"
#include "widgets/ink.h"

enum {
    LEAST_DRAG = 4,
    REACH = 8,
};

typedef struct {
    Tool tool;
    Shaper *shaper;
    mt_shape_kind kind;
    double size;               /* a radius, or a path's feather */
    mt_shape *draft;           /* or NULL */
    mt_point pressed, pointer; /* in the view */
} Sketcher;

static gboolean is_oval(const Sketcher *s)
{
    return s->kind == MT_SHAPE_CIRCLE || s->kind == MT_SHAPE_ELLIPSE;
}

/* What a click would make. A clone's source lies beside it, towards the middle. */
static mt_shape *shape_at(const Sketcher *s, const Chart *chart, mt_point in_view)
{
    const mt_point at = chart_from_view(chart, in_view);
    const float size = (float)s->size;
    mt_shape *shape = g_new(mt_shape, 1);
    *shape = (mt_shape){.kind = s->kind, .use = s->shaper->use};
    if (s->kind == MT_SHAPE_PATH || s->kind == MT_SHAPE_BRUSH) {
        bezier_insert(shape, chart, 0, at, size);
    } else {
        shape->points = g_malloc(mt_shape_info(s->kind)->params_size);
        shape->count = 1;
    }
    if (s->kind == MT_SHAPE_CIRCLE)
        *shape->circle = (mt_circle){.radius = size, .border = size / 2};
    if (s->kind == MT_SHAPE_ELLIPSE)
        *shape->ellipse = (mt_ellipse){.radius = {size, size * 0.65f}, .border = size / 2};
    if (s->kind == MT_SHAPE_GRADIENT)
        *shape->gradient = (mt_gradient){.state = 2};
    chart_write(chart, figure_point(shape, 0), at);
    if (s->kind == MT_SHAPE_GRADIENT)
        gradient_figure.move_handle(shape, chart, 1,
                                    chart_from_view(chart, plus(in_view, (mt_point){0, 100})));
    if (shape->use == MT_USE_CLONE)
        chart_write(
            chart, shape->source,
            plus(at, (mt_point){(at.x < chart->sensor.x / 2 ? 3 : -3) * MAX(s->size, 0.005), 0}));
    return shape;
}

static void discard(Sketcher *s)
{
    g_clear_pointer(&s->draft, mt_shape_free);
}

/* Spots and strokes come in numbers, so their tools stay in hand. */
static void finish(Sketcher *s)
{
    if (s->draft && (s->kind != MT_SHAPE_PATH || s->draft->count >= 3))
        shaper_add(s->shaper, s->draft);
    discard(s);
    if (s->shaper->use == MT_USE_MASK && s->kind != MT_SHAPE_BRUSH)
        editor_arm(s->tool.editor, NULL);
}

static void append_node(Sketcher *s, const Chart *chart, mt_point in_view)
{
    bezier_insert(s->draft, chart, s->draft->count, chart_from_view(chart, in_view), 0);
    s->pressed = in_view;
}

static gboolean press(Tool *tool, const Pointer *pointer)
{
    Sketcher *s = (Sketcher *)tool;
    const Chart chart = chart_of(tool->editor);
    if (!chart.pipe || (pointer->clicks == 2 && !s->draft))
        return TRUE;
    if (pointer->button == GDK_BUTTON_SECONDARY && !s->draft) {
        editor_arm(tool->editor, NULL);
    } else if (!s->draft) {
        s->draft = shape_at(s, &chart, pointer->at);
        s->pressed = pointer->at;
    } else if (s->kind != MT_SHAPE_PATH) {
        discard(s); /* the second click of two */
    } else if (pointer->button == GDK_BUTTON_SECONDARY || pointer->clicks == 2 ||
               distance(pointer->at, chart_to_view(&chart, figure_origin(s->draft, &chart))) <
                   REACH) {
        finish(s);
    } else if (distance(pointer->at, s->pressed) > LEAST_DRAG) {
        append_node(s, &chart, pointer->at);
    }
    return TRUE;
}

static void drag(Tool *tool, const Pointer *pointer)
{
    Sketcher *s = (Sketcher *)tool;
    const Chart chart = chart_of(tool->editor);
    if (!s->draft || !chart.pipe || distance(pointer->at, s->pressed) < LEAST_DRAG)
        return;
    const mt_point from = chart_from_view(&chart, s->pressed),
                   to = chart_from_view(&chart, pointer->at);
    if (is_oval(s) && s->draft->use == MT_USE_CLONE) {
        chart_write(&chart, s->draft->source, to);
    } else if (is_oval(s)) {
        const Figure *figure = figure_of(s->draft);
        figure->resize(s->draft, &chart,
                       distance(from, to) / distance(from, figure->handle(s->draft, &chart, 0)));
        figure->move_handle(s->draft, &chart, 0, to);
    } else if (s->kind == MT_SHAPE_GRADIENT) {
        chart_write(&chart, s->draft->gradient->anchor, between(from, to, 0.5));
        gradient_figure.move_handle(s->draft, &chart, 1, to);
    } else if (s->kind == MT_SHAPE_BRUSH && distance(from, to) > s->size / 2 &&
               distance(pointer->at, s->pressed) > 2 * REACH) {
        append_node(s, &chart, pointer->at);
    }
}

static void release(Tool *tool, const Pointer *pointer)
{
    Sketcher *s = (Sketcher *)tool;
    const Chart chart = chart_of(tool->editor);
    if (!s->draft || !chart.pipe || s->kind == MT_SHAPE_PATH)
        return;
    if (s->kind == MT_SHAPE_BRUSH &&
        (s->draft->count == 1 || distance(pointer->at, s->pressed) > LEAST_DRAG))
        append_node(s, &chart, plus(pointer->at, (mt_point){s->draft->count == 1, 0}));
    finish(s);
}

static const char *hover(Tool *tool, const Pointer *pointer)
{
    ((Sketcher *)tool)->pointer = pointer->at;
    return "crosshair";
}

static gboolean wheel(Tool *tool, const Pointer *pointer)
{
    Sketcher *s = (Sketcher *)tool;
    const gboolean has_size = is_oval(s) || s->kind == MT_SHAPE_BRUSH;
    if (has_size)
        s->size = figure_length(s->size * pow(1.15, pointer->steps));
    return has_size;
}

static gboolean key(Tool *tool, guint pressed)
{
    const gboolean ends = pressed == GDK_KEY_Return || pressed == GDK_KEY_KP_Enter;
    if (ends)
        finish((Sketcher *)tool);
    return ends;
}

static void draw(Tool *tool, cairo_t *cr)
{
    Sketcher *s = (Sketcher *)tool;
    const Chart chart = chart_of(tool->editor);
    s->shaper->tool.kind->draw(&s->shaper->tool, cr);
    if (!chart.pipe ||
        (!s->draft && (s->pointer.x < 0 || !(is_oval(s) || s->kind == MT_SHAPE_BRUSH))))
        return;
    g_autoptr(mt_shape) ghost = s->draft ? NULL : shape_at(s, &chart, s->pointer);
    shaper_draw_shape(s->draft ? s->draft : ghost, tool->editor, cr, TRUE);
    for (int i = 0; s->draft && s->kind == MT_SHAPE_PATH && i < s->draft->count; i++)
        ink_handle(cr, chart_to_view(&chart, path_figure.handle(s->draft, &chart, i)), i == 0);
}

static void sketcher_free(void *data)
{
    discard(data);
    g_free(data);
}

static gboolean is_armed(void *tool, int unused G_GNUC_UNUSED)
{
    return ((Tool *)tool)->editor->armed == tool;
}

static const char *hint_for(const Sketcher *s)
{
    return s->kind == MT_SHAPE_GRADIENT ? "Drag from full effect to none"
           : s->kind == MT_SHAPE_PATH   ? "Click the nodes, and right-click to close the path"
           : s->kind == MT_SHAPE_BRUSH  ? "Drag a stroke    Wheel: size    Right-click: done"
           : s->shaper->use == MT_USE_CLONE
               ? "Click a spot, or drag from it to its source    Wheel: size    Right-click: done"
               : "Click, or drag out from the centre    Wheel: size";
}

static void toggle(void *data, int unused)
{
    Sketcher *s = data;
    discard(s);
    s->pointer.x = -1;
    s->tool.hint = hint_for(s);
    editor_arm(s->tool.editor, is_armed(s, unused) ? NULL : &s->tool);
}

GtkWidget *sketcher_button_new(Shaper *shaper, mt_shape_kind shape_kind)
{
    static const ToolKind kind = {draw, press, drag, release, hover, wheel, key, sketcher_free};
    const char *name = mt_shape_info(shape_kind)->name;
    const double size = shape_kind == MT_SHAPE_PATH || shape_kind == MT_SHAPE_BRUSH ? 0.05 : 0.12;
    const Sketcher sketcher = {{&kind, shaper->tool.editor},
                               shaper,
                               shape_kind,
                               shaper->use == MT_USE_MASK ? size : size / 8};
    Sketcher *s = g_memdup2(&sketcher, sizeof sketcher);
    g_autofree char *tip = g_strdup_printf("Draw a new %s", name);
    GtkWidget *button =
        button_new(s->tool.editor->hub, &(Button){name, name, NULL, tip, toggle, is_armed, s});
    tool_keep_with(&s->tool, button);
    return button;
}
