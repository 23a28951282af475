#include "widgets/graph.h"

#include <string.h>

#include "widgets/buttons.h"
#include "widgets/canvas.h"

enum {
    REACH = 10,
    SAMPLES = 160,
    NO_NODE = -1,
};
#define LEAST_GAP 0.01

typedef struct {
    Graph spec;
    Hub *hub;
    GtkWidget *canvas;
    int count, shown; /* of the curves */
    Curve curve;
    int node;      /* that the pointer is on or holds */
    mt_point hold; /* from the pointer to it */
} Live;

static mt_point node_place(const Live *live, int node)
{
    return plot_to_canvas(live->canvas,
                          (mt_point){live->curve.nodes[node][0], live->curve.nodes[node][1]});
}

static void follow(void *data)
{
    Live *live = data;
    live->spec.get(live->spec.data, live->shown, FALSE, &live->curve);
    if (live->node >= live->curve.count)
        live->node = NO_NODE;
    gtk_widget_queue_draw(live->canvas);
}

static void commit(Live *live)
{
    const Curve changed = live->curve;
    live->spec.set(live->spec.data, live->shown, &changed);
    follow(live);
}

/* ---- Input ---- */

static void hover(void *data, const Pointer *pointer)
{
    Live *live = data;
    double nearest = live->spec.has_fixed_nodes ? INFINITY : REACH;
    live->node = NO_NODE;
    for (int i = 0; pointer && i < live->curve.count; i++) {
        const mt_point place = node_place(live, i);
        const double away = live->spec.has_fixed_nodes ? fabs(place.x - pointer->at.x)
                                                       : distance(place, pointer->at);
        if (away < nearest) {
            nearest = away;
            live->node = i;
        }
    }
    gtk_widget_queue_draw(live->canvas);
}

static void move_node(Live *live, mt_point to)
{
    Curve *curve = &live->curve;
    const int i = live->node, last = curve->count - 1;
    const double wrap = curve->is_periodic && last > 0 ? 1 - LEAST_GAP : INFINITY;
    const double least = i > 0 ? curve->nodes[i - 1][0] + LEAST_GAP : curve->nodes[last][0] - wrap;
    const double most = i < last ? curve->nodes[i + 1][0] - LEAST_GAP : curve->nodes[0][0] + wrap;
    if (!live->spec.has_fixed_nodes && least <= most)
        curve->nodes[i][0] = (float)CLAMP(to.x, least, most);
    curve->nodes[i][1] = (float)CLAMP(to.y, 0, 1);
    commit(live);
}

static void add_node(Live *live, mt_point at)
{
    Curve *curve = &live->curve;
    int place = 0;
    for (int i = 0; i < curve->count; i++) {
        if (fabs(curve->nodes[i][0] - at.x) < LEAST_GAP)
            return;
        place += curve->nodes[i][0] < at.x;
    }
    if (curve->count == MT_CURVE_NODES)
        return;
    memmove(curve->nodes + place + 1, curve->nodes + place,
            (curve->count++ - place) * sizeof curve->nodes[0]);
    curve->nodes[place][0] = (float)at.x;
    live->node = place;
    move_node(live, at);
}

static void remove_node(Live *live)
{
    Curve *curve = &live->curve;
    if (curve->count <= 2)
        return;
    memmove(curve->nodes + live->node, curve->nodes + live->node + 1,
            (--curve->count - live->node) * sizeof curve->nodes[0]);
    live->node = NO_NODE;
    commit(live);
}

static void press(void *data, const Pointer *pointer)
{
    Live *live = data;
    Curve initial;
    live->spec.get(live->spec.data, live->shown, TRUE, &initial);
    hover(live, pointer);
    if (pointer->clicks == 2 && pointer->button == GDK_BUTTON_PRIMARY) {
        live->curve = initial;
        live->node = NO_NODE;
        commit(live);
    } else if (pointer->button == GDK_BUTTON_PRIMARY) {
        if (live->node == NO_NODE)
            add_node(live, plot_from_canvas(live->canvas, pointer->at));
        if (live->node != NO_NODE)
            live->hold = minus(node_place(live, live->node), pointer->at);
    } else if (live->node != NO_NODE && live->spec.has_fixed_nodes) {
        move_node(live, (mt_point){0, initial.nodes[live->node][1]});
    } else if (live->node != NO_NODE) {
        remove_node(live);
    }
}

static void drag(void *data, const Pointer *pointer)
{
    Live *live = data;
    if (pointer->button == GDK_BUTTON_PRIMARY && live->node != NO_NODE)
        move_node(live, plot_from_canvas(live->canvas, plus(pointer->at, live->hold)));
}

static gboolean wheel(void *data, const Pointer *pointer)
{
    Live *live = data;
    if (live->node == NO_NODE)
        return FALSE;
    const float *node = live->curve.nodes[live->node];
    move_node(live,
              (mt_point){node[0], node[1] + pointer->steps * (pointer->with_ctrl ? 0.001 : 0.01)});
    return TRUE;
}

/* ---- Drawing ---- */

static void draw_curve(const Live *live, cairo_t *cr, int index, gboolean is_default, double grey)
{
    Curve curve;
    float values[SAMPLES];
    live->spec.get(live->spec.data, index, is_default, &curve);
    if (mt_curve_sample(curve.nodes[0], curve.count, curve.type, curve.is_periodic, values,
                        SAMPLES))
        plot_draw_curve(live->canvas, cr, values, SAMPLES, grey);
}

static void draw(void *data, cairo_t *cr)
{
    const Live *live = data;
    plot_draw(&live->spec.plot, live->canvas, cr);
    for (int i = 0; i < live->count; i++)
        draw_curve(live, cr, i, i == live->shown, GREY_RULE);
    draw_curve(live, cr, live->shown, FALSE, GREY_TEXT);
    for (int i = 0; i < live->curve.count; i++)
        ink_disc(cr, node_place(live, i), i == live->node ? 5 : 3.5, GREY_BRIGHT);
    if (live->node == NO_NODE)
        return;
    const float *node = live->curve.nodes[live->node];
    g_autofree char *text = live->spec.describe
                                ? live->spec.describe(live->spec.data, live->shown, live->node)
                                : g_strdup_printf("%.2f → %.2f", node[0], node[1]);
    plot_draw_note(live->canvas, cr, text);
}

/* ---- The choice of curve ---- */

static void show_curve(void *data, int index)
{
    Live *live = data;
    live->shown = index;
    live->spec.show(live->spec.data, index);
    follow(live);
    hub_tell(live->hub, EVENT_FOCUS);
}

static gboolean is_shown(void *live, int index)
{
    return ((Live *)live)->shown == index;
}

GtkWidget *graph_new(Hub *hub, const Graph *spec)
{
    static const CanvasKind kind = {draw, press, drag, .hover = hover, .wheel = wheel};
    GtkWidget *column = column_new(NULL), *tabs = add(column, row_new("tabs"));
    Live *live = keep_with(column, g_new(Live, 1), g_free);
    *live =
        (Live){*spec, hub, add(column, named(canvas_new(&kind, live, spec->height), spec->name)),
               (int)g_strv_length((char **)spec->titles), .node = NO_NODE};
    for (int i = 0; i < live->count && live->count > 1; i++)
        add_wide(tabs, button_new(hub, &(Button){spec->titles[i], NULL, spec->titles[i], NULL,
                                                 show_curve, is_shown, live, i}));
    gtk_widget_set_tooltip_text(
        live->canvas, spec->has_fixed_nodes
                          ? "Drag a node, or right-click to reset it\nDouble-click to reset all"
                          : "Click to add a node, and right-click to remove one\n"
                            "Double-click to reset the curve");
    hub_listen(hub, EVENT_EDIT, follow, live, live->canvas);
    hub_listen(hub, EVENT_MEASURED, (Listener)gtk_widget_queue_draw, live->canvas, live->canvas);
    follow(live);
    return column;
}
