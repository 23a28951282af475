#include "widgets/trapezoid.h"

#include "widgets/canvas.h"
#include "widgets/layout.h"

enum {
    HEIGHT = 58,
    MARGIN = 6,
    TOP = 24,
    BOTTOM = 48,
    NO_CORNER = -1,
};

typedef struct {
    TrapezoidControl spec;
    GtkWidget *canvas;
    int held;
} Live;

static Trapezoid value_of(const Live *live)
{
    Trapezoid value;
    live->spec.get(live->spec.data, &value);
    return value;
}

static mt_point place_of(const Live *live, const Trapezoid *value, int corner)
{
    const gboolean is_high = (corner == 1 || corner == 2) != value->is_inverted;
    return (mt_point){MARGIN + CLAMP(value->corners[corner], 0, 1) *
                                   (canvas_size(live->canvas).x - 2 * MARGIN),
                      is_high ? TOP : BOTTOM};
}

/* A corner pushes those in its way. */
static void drag(void *data, const Pointer *pointer)
{
    const Live *live = data;
    if (live->held == NO_CORNER)
        return;
    Trapezoid value = value_of(live);
    const double share = (pointer->at.x - MARGIN) / (canvas_size(live->canvas).x - 2 * MARGIN);
    const float to = (float)CLAMP(share, 0, 1);
    for (int i = 0; i < 4; i++)
        if (i == live->held || (i < live->held ? value.corners[i] > to : value.corners[i] < to))
            value.corners[i] = to;
    live->spec.set(live->spec.data, &value);
}

static void press(void *data, const Pointer *pointer)
{
    Live *live = data;
    Trapezoid value = value_of(live);
    live->held = NO_CORNER;
    if (pointer->button == GDK_BUTTON_PRIMARY && pointer->clicks == 1) {
        for (int i = 0; i < 4; i++)
            if (i == 0 || distance(place_of(live, &value, i), pointer->at) <
                              distance(place_of(live, &value, live->held), pointer->at))
                live->held = i;
    } else if (pointer->button == GDK_BUTTON_PRIMARY) {
        live->spec.set(live->spec.data, &(Trapezoid){{0, 0, 1, 1}});
    } else if (pointer->clicks == 1) {
        value.is_inverted = !value.is_inverted;
        live->spec.set(live->spec.data, &value);
    }
}

static void draw(void *data, cairo_t *cr)
{
    const Live *live = data;
    const Trapezoid value = value_of(live);
    const double width = canvas_size(live->canvas).x, rim = value.is_inverted ? TOP : BOTTOM;
    g_autofree char *text =
        g_strdup_printf("%.0f  %.0f – %.0f  %.0f %%", 100 * value.corners[0],
                        100 * value.corners[1], 100 * value.corners[2], 100 * value.corners[3]);
    ink_grey(cr, GREY_TEXT);
    ink_text(cr, live->canvas, live->spec.label, (mt_point){0, 1}, 0, width / 2);
    ink_text(cr, live->canvas, text, (mt_point){width, 1}, 1, width / 2);
    ink_ramp(cr, value.ramp, MARGIN, width - MARGIN);
    ink_fill(cr, MARGIN, TOP, width - 2 * MARGIN, BOTTOM - TOP);
    cairo_move_to(cr, MARGIN, rim);
    for (int i = 0; i < 4; i++)
        cairo_line_to(cr, place_of(live, &value, i).x, place_of(live, &value, i).y);
    cairo_line_to(cr, width - MARGIN, rim);
    ink_outline(cr, TRUE);
    for (int i = 0; i < 4; i++)
        ink_disc(cr, place_of(live, &value, i), 4, GREY_BRIGHT);
}

GtkWidget *trapezoid_new(Hub *hub, const TrapezoidControl *spec)
{
    static const CanvasKind kind = {draw, press, drag, .free = g_free};
    Live *live = g_new(Live, 1);
    *live = (Live){*spec, named(canvas_new(&kind, live, HEIGHT), spec->name), NO_CORNER};
    gtk_widget_set_tooltip_text(live->canvas,
                                "Drag the corners of the range\n"
                                "Right-click to invert it, and double-click to reset it");
    hub_listen(hub, EVENT_EDIT | EVENT_FOCUS, (Listener)gtk_widget_queue_draw, live->canvas,
               live->canvas);
    return live->canvas;
}
