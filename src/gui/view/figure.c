#include "view/figure.h"

#include "widgets/ink.h"

const Figure *figure_of(const mt_shape *shape)
{
    switch (shape->kind) {
    case MT_SHAPE_CIRCLE:
        return &circle_figure;
    case MT_SHAPE_ELLIPSE:
        return &ellipse_figure;
    case MT_SHAPE_GRADIENT:
        return &gradient_figure;
    case MT_SHAPE_PATH:
        return &path_figure;
    default:
        return &brush_figure;
    }
}

int figure_handle_count(const mt_shape *shape)
{
    return figure_of(shape)->handles ? figure_of(shape)->handles : shape->count;
}

float *figure_point(const mt_shape *shape, int index)
{
    return (float *)((char *)shape->points + index * mt_shape_info(shape->kind)->params_size);
}

mt_point figure_origin(const mt_shape *shape, const Chart *chart)
{
    return chart_read(chart, figure_point(shape, 0));
}

void figure_shift(mt_shape *shape, const Chart *chart, mt_point by)
{
    for (int i = 0; i < shape->count; i++)
        for (int k = 0; k < figure_of(shape)->places; k++) {
            float *place = figure_point(shape, i) + 2 * k;
            chart_write(chart, place, plus(chart_read(chart, place), by));
        }
}

float figure_length(double length)
{
    return (float)CLAMP(length, 0.0005, 2);
}

/* Far outside the picture a warp may have no inverse, and Cairo has no room. */
static void bring_into_view(GArray *line, const Chart *chart, mt_point shift)
{
    const double far = 1e6;
    mt_point *points = (mt_point *)line->data;
    guint kept = 0;
    for (guint i = 0; i < line->len; i++) {
        points[kept] = chart_to_view(chart, plus(points[i], shift));
        kept += fabs(points[kept].x) < far && fabs(points[kept].y) < far;
    }
    g_array_set_size(line, kept);
}

Outline outline_of(const mt_shape *shape, const Chart *chart, gboolean is_source)
{
    Outline outline = {g_array_new(FALSE, FALSE, sizeof(mt_point)),
                       g_array_new(FALSE, FALSE, sizeof(mt_point))};
    const mt_point shift =
        is_source ? minus(chart_read(chart, shape->source), figure_origin(shape, chart))
                  : (mt_point){0};
    figure_of(shape)->trace(shape, chart, &outline);
    bring_into_view(outline.core, chart, shift);
    bring_into_view(outline.rim, chart, shift);
    return outline;
}

void outline_clear(Outline *outline)
{
    g_array_unref(outline->core);
    g_array_unref(outline->rim);
}

static mt_point point_at(const GArray *line, guint index)
{
    return g_array_index(line, mt_point, index % line->len);
}

static void trace_line(cairo_t *cr, const GArray *line, gboolean is_closed)
{
    for (guint i = 0; i < line->len; i++)
        cairo_line_to(cr, point_at(line, i).x, point_at(line, i).y);
    if (is_closed)
        cairo_close_path(cr);
}

void outline_draw(const Outline *outline, cairo_t *cr, gboolean is_strong)
{
    trace_line(cr, outline->core, outline->is_closed);
    ink_outline(cr, is_strong);
    if (!is_strong)
        return;
    cairo_set_dash(cr, (double[]){5, 4}, 2, 0);
    trace_line(cr, outline->rim, TRUE);
    ink_outline(cr, FALSE);
    cairo_set_dash(cr, NULL, 0, 0);
}

double outline_distance(const Outline *outline, mt_point at, double *share)
{
    const GArray *line = outline->core;
    const guint segments = line->len - (line->len > 1 && !outline->is_closed);
    double nearest = INFINITY;
    for (guint i = 0; i < segments; i++) {
        const double away = distance_to_segment(at, point_at(line, i), point_at(line, i + 1));
        if (away < nearest && share)
            *share = (i + 0.5) / segments;
        nearest = MIN(nearest, away);
    }
    return nearest;
}

gboolean outline_contains(const Outline *outline, mt_point at)
{
    gboolean is_inside = FALSE;
    for (guint i = 0; i < outline->core->len && outline->is_closed; i++) {
        const mt_point a = point_at(outline->core, i), b = point_at(outline->core, i + 1);
        if ((a.y > at.y) != (b.y > at.y))
            is_inside ^= at.x < between(a, b, (at.y - a.y) / (b.y - a.y)).x;
    }
    return is_inside;
}
