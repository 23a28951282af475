#include "widgets/slider.h"

#include "widgets/buttons.h"
#include "widgets/canvas.h"
#include "widgets/layout.h"

enum {
    HEIGHT = 33,
    TRACK_Y = 24,
    TEXT_HEIGHT = 16,
    KNOB = 5,
};

typedef struct {
    Slider spec;
    GtkWidget *widget;
    double value;
    double grabbed_x, grabbed_share;
} Live;

/* ---- Values ---- */

static double share_of(const Slider *s, double value)
{
    const double share = s->is_logarithmic
                             ? log(value / s->track.min) / log(s->track.max / s->track.min)
                             : (value - s->track.min) / (s->track.max - s->track.min);
    return share > 0 ? MIN(share, 1) : 0;
}

static double value_at(const Slider *s, double share)
{
    return s->is_logarithmic ? s->track.min * pow(s->track.max / s->track.min, share)
                             : s->track.min + share * (s->track.max - s->track.min);
}

/* The power of ten that about one pixel of the track stands for, near a value. */
static int finest_power(const Slider *s, double value)
{
    const double span = s->is_logarithmic
                            ? MAX(value, s->track.min) * log(s->track.max / s->track.min)
                            : s->track.max - s->track.min;
    const int power = (int)CLAMP(floor(log10(span / 150)), -9, 9);
    return s->is_integer ? MAX(power, 0) : power;
}

static char *value_text(const Live *live)
{
    const Slider *s = &live->spec;
    const int digits = MAX(-finest_power(s, live->value), 0);
    const gboolean is_zero = fabs(live->value) < 0.5 * pow(10, -digits);
    return g_strdup_printf(s->track.min < 0 && !is_zero ? "%+.*f" : "%.*f", digits,
                           is_zero ? 0 : live->value);
}

static char *reading_of(const Live *live)
{
    const char *unit = live->spec.unit;
    g_autofree char *number = value_text(live);
    return g_strconcat(number, !unit || g_str_equal(unit, "°") ? "" : " ", unit, NULL);
}

static void follow(void *data)
{
    Live *live = data;
    const double value = live->spec.get(live->spec.data);
    if (value == live->value)
        return;
    live->value = value;
    mt_range *track = &live->spec.track;
    if (value > 0 || !live->spec.is_logarithmic)
        *track = (mt_range){MIN(track->min, value), MAX(track->max, value)};
    g_autofree char *reading = reading_of(live);
    g_autofree char *text = g_strconcat(live->spec.label, " ", reading, NULL);
    announce(live->widget, text);
    gtk_widget_queue_draw(live->widget);
}

static void set(Live *live, double value)
{
    const Slider *s = &live->spec;
    s->set(s->data, CLAMP(s->is_integer ? round(value) : value, s->range.min, s->range.max));
    follow(live);
}

static void set_rounded(Live *live, double value)
{
    const double unit = pow(10, finest_power(&live->spec, value));
    set(live, round(value / unit) * unit);
}

/* A step is about a hundredth of the track. Shift makes it ten, and Ctrl the finest. */
static void step(Live *live, int steps, gboolean is_coarse, gboolean is_fine)
{
    const Slider *s = &live->spec;
    const double unit = pow(10, finest_power(s, live->value)), share = share_of(s, live->value);
    const double units = (value_at(s, share + 0.01) - value_at(s, share)) / unit;
    const double size = is_fine || units < 2 ? 1 : units < 5 ? 2 : units < 10 ? 5 : 10;
    set_rounded(live, live->value + steps * unit * size * (is_coarse ? 10 : 1));
}

static void take_text(void *live, const char *text)
{
    g_autofree char *number = g_strdelimit(g_strdup(text), ",", '.');
    char *end;
    const double value = g_ascii_strtod(number, &end);
    if (end != number && isfinite(value))
        set(live, value);
    else
        gtk_widget_error_bell(((Live *)live)->widget);
}

static void ask_for_text(Live *live)
{
    g_autofree char *text = value_text(live);
    popover_show(live->widget, prompt_new(text, NULL, take_text, live));
}

/* ---- Input ---- */

static double track_length(const Live *live)
{
    return canvas_size(live->widget).x - 2 * (KNOB + 1);
}

static void drag(void *data, const Pointer *pointer)
{
    Live *live = data;
    if (pointer->button != GDK_BUTTON_PRIMARY || isnan(live->grabbed_x))
        return;
    live->grabbed_share +=
        (pointer->at.x - live->grabbed_x) / track_length(live) * (pointer->with_ctrl ? 0.1 : 1);
    live->grabbed_x = pointer->at.x;
    set_rounded(live, value_at(&live->spec, CLAMP(live->grabbed_share, 0, 1)));
}

/* A press on the bare track jumps there. Elsewhere it only takes hold. */
static void press(void *data, const Pointer *pointer)
{
    Live *live = data;
    const double share = (pointer->at.x - KNOB - 1) / track_length(live);
    live->grabbed_x = pointer->at.x;
    live->grabbed_share = share_of(&live->spec, live->value);
    if (pointer->button == GDK_BUTTON_SECONDARY) {
        ask_for_text(live);
    } else if (pointer->clicks == 2) {
        live->grabbed_x = NAN;
        set(live, live->spec.initial);
    } else if (pointer->at.y > TEXT_HEIGHT &&
               fabs(share - live->grabbed_share) * track_length(live) > KNOB) {
        live->grabbed_share = share;
        drag(live, pointer);
    }
}

static gboolean wheel(void *live, const Pointer *pointer)
{
    step(live, pointer->steps, pointer->with_shift, pointer->with_ctrl);
    return TRUE;
}

static gboolean key(void *live, const GdkEventKey *event)
{
    const guint k = event->keyval;
    const int steps =
        (k == GDK_KEY_Right || k == GDK_KEY_Up) - (k == GDK_KEY_Left || k == GDK_KEY_Down);
    const gboolean asks = k == GDK_KEY_Return || k == GDK_KEY_KP_Enter;
    if (steps)
        step(live, steps, (event->state & GDK_SHIFT_MASK) != 0,
             (event->state & GDK_CONTROL_MASK) != 0);
    if (asks)
        ask_for_text(live);
    return steps || asks;
}

/* ---- Drawing ---- */

static void draw(void *data, cairo_t *cr)
{
    const Live *live = data;
    const Slider *s = &live->spec;
    const double width = canvas_size(live->widget).x, length = track_length(live), left = KNOB + 1;
    const double x = left + share_of(s, live->value) * length;
    const double origin = left + share_of(s, s->initial) * length;
    const gboolean has_focus = gtk_widget_is_focus(live->widget);

    g_autofree char *text = reading_of(live);
    ink_grey(cr, has_focus ? GREY_BRIGHT : GREY_TEXT);
    const double used = ink_text(cr, live->widget, text, (mt_point){width, 1}, 1, width / 2);
    ink_text(cr, live->widget, s->label, (mt_point){0, 1}, 0, width - used - 8);

    if (s->ramp)
        ink_ramp(cr, s->ramp, left, left + length);
    else
        ink_grey(cr, GREY_WELL);
    ink_fill(cr, 0, TRACK_Y - 2, width, 4);
    ink_grey(cr, GREY_DIM);
    if (!s->ramp)
        ink_fill(cr, round(MIN(x, origin)), TRACK_Y - 2, round(fabs(x - origin)), 4);
    ink_disc(cr, (mt_point){x, TRACK_Y}, KNOB, has_focus ? GREY_BRIGHT : GREY_TEXT);
}

static void live_free(void *data)
{
    g_free((char *)((Live *)data)->spec.label);
    g_free(data);
}

GtkWidget *slider_new(Hub *hub, const Slider *spec)
{
    static const CanvasKind kind = {draw,           press,      drag,
                                    .wheel = wheel, .key = key, .free = live_free};
    Live *live = g_new(Live, 1);
    *live = (Live){*spec, canvas_new(&kind, live, HEIGHT), NAN};
    live->spec.label = g_strdup(spec->label);
    live->spec.is_logarithmic |= spec->track.min > 0 && spec->track.max >= 50 * spec->track.min;
    g_autofree char *tip = g_strdup_printf(
        "%s, from %g to %g\nRight-click to type a value, and double-click to reset it", spec->label,
        spec->range.min, spec->range.max);
    gtk_widget_set_tooltip_text(live->widget, tip);
    hub_listen(hub, EVENT_EDIT, follow, live, live->widget);
    follow(live);
    return named(live->widget, spec->name);
}
