/* Plots over the histogram of a module's input: what the module does to greys, and levels. */
#include "panels/form.h"
#include "view/probe.h"
#include "widgets/plot.h"

enum {
    RESPONSE_HEIGHT = 160,
    LEVELS_HEIGHT = 110,
    SAMPLES = 97,
    MOST_MARKS = 3,
    NO_MARK = -1,
};
#define LEAST_GAP 0.004
#define SCREEN_GAMMA 2.2f

typedef struct {
    Block *block;
    GtkWidget *canvas;
    Plot plot;

    float response[SAMPLES];
    gboolean is_stale, has_response;

    const mt_param *param; /* of the marks */
    int held;
} Live;

static Live *live_new(Block *block, const CanvasKind *kind, const char *suffix, int height)
{
    g_autofree char *name = g_strconcat(block->info->name, suffix, NULL);
    Live *live = g_new(Live, 1);
    *live = (Live){.block = block,
                   .canvas = named(canvas_new(kind, live, height), name),
                   .plot = {.histogram = &block->editor->meter->histogram, .ramp = &ramp_of_greys},
                   .is_stale = TRUE,
                   .held = NO_MARK};
    probe_take_up(block, live->canvas);
    hub_listen(block->editor->hub, EVENT_EDIT | EVENT_MEASURED, (Listener)gtk_widget_queue_draw,
               live->canvas, live->canvas);
    return live;
}

/* ---- The response ---- */

static void measure_response(Live *live)
{
    const Document *document = live->block->editor->document;
    if (!live->is_stale || !document)
        return;
    live->is_stale = FALSE;
    live->has_response =
        mt_edit_get_response(document->edit, live->block->address, live->response, SAMPLES, NULL);
    for (int i = 0; live->has_response && i < SAMPLES; i++)
        live->response[i] = powf(MAX(live->response[i], 0), 1 / SCREEN_GAMMA);
}

static void draw_response(void *data, cairo_t *cr)
{
    const int grey =
        -MT_RESPONSE_DARKEST * (SAMPLES - 1) / (MT_RESPONSE_BRIGHTEST - MT_RESPONSE_DARKEST);
    Live *live = data;
    measure_response(live);
    plot_draw(&live->plot, live->canvas, cr);
    if (!live->has_response)
        return;
    plot_draw_curve(live->canvas, cr, live->response, SAMPLES, GREY_TEXT);
    ink_disc(cr,
             plot_to_canvas(live->canvas, (mt_point){grey / (SAMPLES - 1.0), live->response[grey]}),
             3, GREY_BRIGHT);
}

static void note_edit(void *live)
{
    ((Live *)live)->is_stale = TRUE;
}

GtkWidget *response_new(Block *block)
{
    static const CanvasKind kind = {.draw = draw_response, .free = g_free};
    Live *live = live_new(block, &kind, ".response", RESPONSE_HEIGHT);
    live->plot.axis = (mt_range){MT_RESPONSE_DARKEST, MT_RESPONSE_BRIGHTEST};
    live->plot.unit = "EV";
    gtk_widget_set_tooltip_text(
        live->canvas, "How bright the scene's light is shown, by its stops from middle grey");
    hub_listen(block->editor->hub, EVENT_EDIT, note_edit, live, live->canvas);
    return live->canvas;
}

/* ---- Levels ---- */

static int mark_count(const Live *live)
{
    return MIN(mt_param_count(live->param), MOST_MARKS);
}

static double mark_of(const Live *live, int index)
{
    return mt_param_get(live->param, live->block->values, index);
}

static void draw_levels(void *data, cairo_t *cr)
{
    const Live *live = data;
    plot_draw(&live->plot, live->canvas, cr);
    for (int i = 0; i < mark_count(live); i++) {
        const mt_point foot = plot_to_canvas(live->canvas, (mt_point){.x = mark_of(live, i)});
        ink_line(cr, foot, plot_to_canvas(live->canvas, (mt_point){mark_of(live, i), 1}));
        ink_outline(cr, i == live->held);
        ink_disc(cr, foot, 4.5, mark_count(live) > 1 ? 0.3 + 0.33 * i : GREY_BRIGHT);
    }
}

static void hover(void *data, const Pointer *pointer)
{
    Live *live = data;
    const double x = pointer ? plot_from_canvas(live->canvas, pointer->at).x : 0;
    live->held = NO_MARK;
    for (int i = 0; pointer && i < mark_count(live); i++)
        if (i == 0 || fabs(mark_of(live, i) - x) < fabs(mark_of(live, live->held) - x))
            live->held = i;
    gtk_widget_queue_draw(live->canvas);
}

/* Of three marks, the middle one keeps its share of the way between the others. */
static void drag(void *data, const Pointer *pointer)
{
    const Live *live = data;
    void *values = live->block->values;
    if (live->held == NO_MARK || pointer->button != GDK_BUTTON_PRIMARY)
        return;
    double x = plot_from_canvas(live->canvas, pointer->at).x;
    if (mark_count(live) == MOST_MARKS) {
        const double black = mark_of(live, 0), white = mark_of(live, 2);
        const double share = (mark_of(live, 1) - black) / MAX(white - black, LEAST_GAP);
        x = live->held > 0 ? MAX(x, black + LEAST_GAP) : x;
        x = live->held < 2 ? MIN(x, white - LEAST_GAP) : x;
        mt_param_put(live->param, values, 1,
                     live->held == 0 ? x + share * (white - x) : black + share * (x - black));
    }
    mt_param_put(live->param, values, live->held, x);
    block_commit(live->block, "levels");
}

static void press(void *live, const Pointer *pointer)
{
    hover(live, pointer);
    drag(live, pointer);
}

GtkWidget *levels_new(Block *block, const mt_control *row)
{
    static const CanvasKind kind = {
        .draw = draw_levels, .press = press, .drag = drag, .hover = hover, .free = g_free};
    const mt_param *param = block_field(block, row->field);
    if (!param || !block->info->roles.graph)
        return NULL;
    Live *live = live_new(block, &kind, ".histogram", LEVELS_HEIGHT);
    live->param = param;
    return live->canvas;
}
