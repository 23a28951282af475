#include "widgets/wheel.h"

#include "widgets/canvas.h"
#include "widgets/layout.h"

enum {
    RADIUS = 56,
    TEXT_HEIGHT = 24,
    KNOB = 5,
    WEDGES = 48,
};

typedef struct {
    Wheel spec;
    GtkWidget *canvas;
    gboolean is_held;
    mt_point pointer, place; /* during a drag; the place may lie beyond the rim */
} Live;

static mt_point centre_of(const Live *live)
{
    return (mt_point){round(canvas_size(live->canvas).x / 2), TEXT_HEIGHT + RADIUS};
}

static mt_point in_circle(mt_point on_canvas)
{
    return (mt_point){on_canvas.x / RADIUS, -on_canvas.y / RADIUS};
}

static mt_point within_rim(mt_point place)
{
    return times(place, 1 / fmax(hypot(place.x, place.y), 1));
}

static void drag(void *data, const Pointer *pointer)
{
    Live *live = data;
    if (!live->is_held)
        return;
    live->place = plus(live->place, times(in_circle(minus(pointer->at, live->pointer)),
                                          pointer->with_ctrl ? 0.2 : 1));
    live->pointer = pointer->at;
    live->spec.set(live->spec.data, within_rim(live->place));
}

/* A press beside the knob makes it jump there. */
static void press(void *data, const Pointer *pointer)
{
    Live *live = data;
    const mt_point pressed = in_circle(minus(pointer->at, centre_of(live)));
    live->pointer = pointer->at;
    live->place = within_rim(live->spec.get(live->spec.data));
    live->is_held = pointer->button == GDK_BUTTON_PRIMARY && pointer->clicks == 1 &&
                    hypot(pressed.x, pressed.y) < 1 + (double)KNOB / RADIUS;
    if (pointer->clicks == 2) {
        live->spec.reset(live->spec.data);
    } else if (!pointer->with_ctrl && distance(pressed, live->place) * RADIUS > KNOB) {
        live->place = pressed;
        drag(live, pointer);
    }
}

/* Each wedge reaches under the next, so that no seam shows. */
static void draw_disc(const Live *live, cairo_t *cr, mt_point centre)
{
    const double wedge = 2 * G_PI / WEDGES;
    for (int i = 0; i < WEDGES; i++) {
        cairo_move_to(cr, centre.x, centre.y);
        cairo_arc_negative(cr, centre.x, centre.y, RADIUS, -(i - 0.5) * wedge, -(i + 0.8) * wedge);
        ink_colour(cr, ramp_colour_at(live->spec.hues, (double)i / WEDGES), 1);
        cairo_fill(cr);
    }
    cairo_pattern_t *fade =
        cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, RADIUS);
    cairo_pattern_add_color_stop_rgba(fade, 0, 0.5, 0.5, 0.5, 1);
    cairo_pattern_add_color_stop_rgba(fade, 1, 0.5, 0.5, 0.5, 0);
    cairo_set_source(cr, fade);
    cairo_pattern_destroy(fade);
    cairo_arc(cr, centre.x, centre.y, RADIUS, 0, 2 * G_PI);
    cairo_fill(cr);
    ink_colour(cr, 0, 0.25);
    ink_fill(cr, centre.x - RADIUS, centre.y, 2 * RADIUS, 1);
    ink_fill(cr, centre.x, centre.y - RADIUS, 1, 2 * RADIUS);
}

static void draw(void *data, cairo_t *cr)
{
    const Live *live = data;
    const mt_point centre = centre_of(live), place = within_rim(live->spec.get(live->spec.data));
    ink_grey(cr, GREY_TEXT);
    ink_text(cr, live->canvas, live->spec.label, (mt_point){centre.x, 3}, 0.5, 2 * centre.x);
    draw_disc(live, cr, centre);
    ink_disc(cr, plus(centre, times((mt_point){place.x, -place.y}, RADIUS)), KNOB - 1, GREY_BRIGHT);
}

GtkWidget *wheel_new(Hub *hub, const Wheel *spec)
{
    static const CanvasKind kind = {.draw = draw, .press = press, .drag = drag, .free = g_free};
    Live *live = g_new(Live, 1);
    *live = (Live){.spec = *spec,
                   .canvas = canvas_new(&kind, live, TEXT_HEIGHT + 2 * RADIUS + KNOB + 1)};
    announce(live->canvas, spec->label);
    gtk_widget_set_tooltip_text(live->canvas, "Drag towards a colour, finely with Ctrl\n"
                                              "Double-click to reset it");
    hub_listen(hub, EVENT_EDIT, (Listener)gtk_widget_queue_draw, live->canvas, live->canvas);
    return named(live->canvas, spec->name);
}
