/* The figures of paths and brush strokes, whose nodes start alike. */
#include <string.h>

#include "view/figure.h"

enum {
    /* Offsets in a node's floats. */
    CORNER = 0,
    BEFORE = 2,
    AFTER = 4,
    BORDER = 6,

    STEPS = 12, /* in a segment */
    SMOOTH = 1,
    BY_HAND = 2,
};

static gboolean is_closed(const mt_shape *shape)
{
    return shape->kind == MT_SHAPE_PATH;
}

static float *node(const mt_shape *shape, int index)
{
    return figure_point(shape, is_closed(shape) ? (index + shape->count) % shape->count
                                                : CLAMP(index, 0, shape->count - 1));
}

static int *state_of(const mt_shape *shape, int index)
{
    return is_closed(shape) ? &shape->path[index].state : &shape->brush[index].state;
}

static mt_point corner(const mt_shape *shape, const Chart *chart, int index)
{
    return chart_read(chart, node(shape, index) + CORNER);
}

static void set_tangent(mt_shape *shape, const Chart *chart, int index, mt_point tangent)
{
    chart_write(chart, node(shape, index) + BEFORE, minus(corner(shape, chart, index), tangent));
    chart_write(chart, node(shape, index) + AFTER, plus(corner(shape, chart, index), tangent));
}

/* As a spline of Catmull and Rom. */
static void smooth(mt_shape *shape, const Chart *chart)
{
    for (int i = 0; i < shape->count; i++)
        if (*state_of(shape, i) == SMOOTH)
            set_tangent(
                shape, chart, i,
                times(minus(corner(shape, chart, i + 1), corner(shape, chart, i - 1)), 1 / 6.0));
}

/* ---- Outlines ---- */

static mt_point along(const mt_shape *shape, const Chart *chart, int segment, double t)
{
    const float *from = node(shape, segment), *to = node(shape, segment + 1);
    mt_point p[] = {chart_read(chart, from + CORNER), chart_read(chart, from + AFTER),
                    chart_read(chart, to + BEFORE), chart_read(chart, to + CORNER)};
    for (int order = 3; order > 0; order--)
        for (int i = 0; i < order; i++)
            p[i] = between(p[i], p[i + 1], t);
    return p[0];
}

static double border_at(const mt_shape *shape, int step)
{
    const double from = node(shape, step / STEPS)[BORDER + 1],
                 to = node(shape, step / STEPS + 1)[BORDER];
    return from + (to - from) * (step % STEPS) / STEPS;
}

/* From a point of the core to the rim on its left. */
static mt_point offset_at(const mt_shape *shape, const GArray *core, int step)
{
    const mt_point *points = (mt_point *)core->data;
    const int count = (int)core->len;
    const int before = is_closed(shape) ? (step + count - 1) % count : MAX(step - 1, 0);
    const int after = is_closed(shape) ? (step + 1) % count : MIN(step + 1, count - 1);
    const mt_point heading = minus(points[after], points[before]);
    return times(normal_of(dot(heading, heading) > 0 ? heading : (mt_point){1, 0}),
                 border_at(shape, step));
}

static void add_to_rim(Outline *outline, int step, mt_point offset)
{
    const mt_point point = plus(g_array_index(outline->core, mt_point, step), offset);
    g_array_append_val(outline->rim, point);
}

static int trace_core(const mt_shape *shape, const Chart *chart, Outline *outline)
{
    const int count = is_closed(shape) ? shape->count * STEPS : (shape->count - 1) * STEPS + 1;
    for (int step = 0; step < count; step++) {
        const mt_point point = along(shape, chart, step / STEPS, (double)(step % STEPS) / STEPS);
        g_array_append_val(outline->core, point);
    }
    outline->is_closed = is_closed(shape);
    return count;
}

static void trace_path(const mt_shape *shape, const Chart *chart, Outline *outline)
{
    const int count = trace_core(shape, chart, outline);
    const mt_point *points = (mt_point *)outline->core->data;
    double area = 0;
    for (int step = 0; step < count; step++)
        area += cross(points[step], points[(step + 1) % count]);
    for (int step = 0; step < count; step++)
        add_to_rim(outline, step, times(offset_at(shape, outline->core, step), area < 0 ? -1 : 1));
}

/* Out along one side, round the end, and back along the other. */
static void trace_brush(const mt_shape *shape, const Chart *chart, Outline *outline)
{
    const int count = trace_core(shape, chart, outline);
    for (int side = 1; side >= -1; side -= 2)
        for (int i = 0; i < count + STEPS; i++) {
            const int step = side > 0 ? MIN(i, count - 1) : MAX(count - 1 - i, 0);
            const double round_end = G_PI * MAX(i - count + 1, 0) / (STEPS + 1);
            add_to_rim(outline, step,
                       turned(times(offset_at(shape, outline->core, step), side), round_end));
        }
}

/* ---- Changes ---- */

static void move_node(mt_shape *shape, const Chart *chart, int index, mt_point to)
{
    const mt_point by = minus(to, corner(shape, chart, index));
    for (float *place = node(shape, index); place < node(shape, index) + BORDER; place += 2)
        chart_write(chart, place, plus(chart_read(chart, place), by));
    if (index == 0 && shape->use == MT_USE_CLONE)
        chart_write(chart, shape->source, plus(chart_read(chart, shape->source), by));
    smooth(shape, chart);
}

static void scale_borders(mt_shape *shape, double factor)
{
    for (int i = 0; i < 2 * shape->count; i++)
        node(shape, i / 2)[BORDER + i % 2] =
            figure_length(node(shape, i / 2)[BORDER + i % 2] * factor);
}

static void resize_path(mt_shape *shape, const Chart *chart, double factor)
{
    mt_point centre = {0};
    for (int i = 0; i < shape->count; i++)
        centre = plus(centre, times(corner(shape, chart, i), 1.0 / shape->count));
    for (int i = 0; i < shape->count; i++)
        for (float *place = node(shape, i); place < node(shape, i) + BORDER; place += 2)
            chart_write(chart, place, between(centre, chart_read(chart, place), factor));
}

static void resize_brush(mt_shape *shape, const Chart *chart G_GNUC_UNUSED, double factor)
{
    scale_borders(shape, factor);
}

static void soften_brush(mt_shape *shape, double factor)
{
    for (int i = 0; i < shape->count; i++)
        shape->brush[i].hardness = (float)CLAMP(shape->brush[i].hardness / factor, 0.05, 1);
}

const Figure path_figure = {3, 0, trace_path, corner, move_node, resize_path, scale_borders};
const Figure brush_figure = {3, 0, trace_brush, corner, move_node, resize_brush, soften_brush};

/* The node takes after the one before it, if there is any. */
void bezier_insert(mt_shape *shape, const Chart *chart, int index, mt_point at, double border)
{
    const gsize size = mt_shape_info(shape->kind)->params_size;
    shape->points = g_realloc_n(shape->points, shape->count + 1, size);
    if (index > 0) {
        memmove(figure_point(shape, index), figure_point(shape, index - 1),
                (shape->count - index + 1) * size);
    } else if (is_closed(shape)) {
        *shape->path = (mt_path_node){.border = {(float)border, (float)border}};
    } else {
        *shape->brush = (mt_brush_node){
            .border = {(float)border, (float)border}, .density = 1, .hardness = 0.5f};
    }
    shape->count++;
    *state_of(shape, index) = SMOOTH;
    chart_write(chart, node(shape, index) + CORNER, at);
    smooth(shape, chart);
}

void bezier_remove(mt_shape *shape, const Chart *chart, int index)
{
    if (index == 0) /* which keeps a clone's source */
        move_node(shape, chart, 0, corner(shape, chart, 1));
    memmove(figure_point(shape, index), figure_point(shape, index + 1),
            (shape->count - index - 1) * mt_shape_info(shape->kind)->params_size);
    shape->count--;
    smooth(shape, chart);
}

void bezier_toggle_corner(mt_shape *shape, const Chart *chart, int index)
{
    *state_of(shape, index) = *state_of(shape, index) == SMOOTH ? BY_HAND : SMOOTH;
    set_tangent(shape, chart, index, (mt_point){0});
    smooth(shape, chart);
}
