/* The figures of circles and ellipses. */
#include "view/figure.h"

enum {
    SEGMENTS = 72
};

static void trace_oval(GArray *line, mt_point centre, mt_point radii, double angle)
{
    for (int i = 0; i < SEGMENTS; i++) {
        const double t = 2 * G_PI * i / SEGMENTS;
        const mt_point point =
            plus(centre, turned((mt_point){radii.x * cos(t), radii.y * sin(t)}, angle));
        g_array_append_val(line, point);
    }
}

/* ---- A circle has a handle on its core and one on its rim. ---- */

static void trace_circle(const mt_shape *shape, const Chart *chart, Outline *outline)
{
    const double inner = shape->circle->radius, outer = inner + shape->circle->border;
    trace_oval(outline->core, figure_origin(shape, chart), (mt_point){inner, inner}, 0);
    trace_oval(outline->rim, figure_origin(shape, chart), (mt_point){outer, outer}, 0);
    outline->is_closed = TRUE;
}

static mt_point circle_handle(const mt_shape *shape, const Chart *chart, int index)
{
    const mt_circle *c = shape->circle;
    return plus(figure_origin(shape, chart),
                index == 0 ? (mt_point){c->radius, 0} : (mt_point){0, c->radius + c->border});
}

static void move_circle_handle(mt_shape *shape, const Chart *chart, int index, mt_point to)
{
    const double reach = distance(to, figure_origin(shape, chart));
    if (index == 0)
        shape->circle->radius = figure_length(reach);
    else
        shape->circle->border = figure_length(reach - shape->circle->radius);
}

static void soften_circle(mt_shape *shape, double factor)
{
    shape->circle->border = figure_length(shape->circle->border * factor);
}

static void resize_circle(mt_shape *shape, const Chart *chart G_GNUC_UNUSED, double factor)
{
    shape->circle->radius = figure_length(shape->circle->radius * factor);
    soften_circle(shape, factor);
}

const Figure circle_figure = {
    1, 2, trace_circle, circle_handle, move_circle_handle, resize_circle, soften_circle};

/* ---- An ellipse has one on each axis, which also turn it, and one on its rim. ---- */

static mt_point outer_radii(const mt_ellipse *e)
{
    const mt_point inner = {e->radius[0], e->radius[1]};
    return plus(inner, times(e->proportional ? inner : (mt_point){1, 1}, e->border));
}

static void trace_ellipse(const mt_shape *shape, const Chart *chart, Outline *outline)
{
    const mt_ellipse *e = shape->ellipse;
    const mt_point centre = figure_origin(shape, chart);
    trace_oval(outline->core, centre, (mt_point){e->radius[0], e->radius[1]}, e->rotation * DEGREE);
    trace_oval(outline->rim, centre, outer_radii(e), e->rotation * DEGREE);
    outline->is_closed = TRUE;
}

static mt_point ellipse_handle(const mt_shape *shape, const Chart *chart, int index)
{
    const mt_ellipse *e = shape->ellipse;
    const mt_point handles[] = {{e->radius[0], 0}, {0, e->radius[1]}, {-outer_radii(e).x, 0}};
    return plus(figure_origin(shape, chart), turned(handles[index], e->rotation * DEGREE));
}

static void move_ellipse_handle(mt_shape *shape, const Chart *chart, int index, mt_point to)
{
    mt_ellipse *e = shape->ellipse;
    const mt_point arm = minus(to, figure_origin(shape, chart));
    const double reach = hypot(arm.x, arm.y);
    if (index < 2) {
        e->radius[index] = figure_length(reach);
        e->rotation = (float)fmod(angle_of(arm) / DEGREE - 90 * index + 360, 360);
    } else {
        e->border = figure_length(reach - e->radius[0]) /
                    (e->proportional ? figure_length(e->radius[0]) : 1);
    }
}

static void soften_ellipse(mt_shape *shape, double factor)
{
    shape->ellipse->border = figure_length(shape->ellipse->border * factor);
}

static void resize_ellipse(mt_shape *shape, const Chart *chart G_GNUC_UNUSED, double factor)
{
    for (int i = 0; i < 2; i++)
        shape->ellipse->radius[i] = figure_length(shape->ellipse->radius[i] * factor);
    if (!shape->ellipse->proportional)
        soften_ellipse(shape, factor);
}

const Figure ellipse_figure = {
    1, 3, trace_ellipse, ellipse_handle, move_ellipse_handle, resize_ellipse, soften_ellipse};
