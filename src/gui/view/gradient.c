/* The figure of a gradient. Its own unit is the sensor's diagonal, and it is opaque towards -y. Its
 * handles are on the opaque side and on the clear one. */
#include "view/figure.h"

enum {
    SEGMENTS = 64
};

static mt_point place(const mt_shape *shape, const Chart *chart, double along, double across)
{
    const mt_gradient *g = shape->gradient;
    const mt_point own = {along, across - g->curvature * along * along};
    return plus(figure_origin(shape, chart),
                times(turned(own, -g->rotation * DEGREE), hypot(chart->sensor.x, chart->sensor.y)));
}

static void trace_line(GArray *line, const mt_shape *shape, const Chart *chart, int side)
{
    for (int i = 0; i <= SEGMENTS; i++) {
        const double along = (2.0 * i / SEGMENTS - 1) * (side < 0 ? -1 : 1);
        const mt_point point =
            place(shape, chart, along, side * (double)shape->gradient->compression);
        g_array_append_val(line, point);
    }
}

static void trace(const mt_shape *shape, const Chart *chart, Outline *outline)
{
    trace_line(outline->core, shape, chart, 0);
    trace_line(outline->rim, shape, chart, 1);
    trace_line(outline->rim, shape, chart, -1);
}

static mt_point handle(const mt_shape *shape, const Chart *chart, int index)
{
    return place(shape, chart, 0, (index ? 1 : -1) * (double)shape->gradient->compression);
}

static void move_handle(mt_shape *shape, const Chart *chart, int index, mt_point to)
{
    const mt_point to_clear = times(minus(to, figure_origin(shape, chart)), index ? 1 : -1);
    shape->gradient->rotation = (float)remainder(90 - angle_of(to_clear) / DEGREE, 360);
    shape->gradient->compression =
        figure_length(hypot(to_clear.x, to_clear.y) / hypot(chart->sensor.x, chart->sensor.y));
}

static void resize(mt_shape *shape, const Chart *chart G_GNUC_UNUSED, double factor)
{
    shape->gradient->compression = figure_length(shape->gradient->compression * factor);
}

static void bend(mt_shape *shape, double factor)
{
    shape->gradient->curvature = (float)CLAMP(shape->gradient->curvature + log(factor), -2, 2);
}

const Figure gradient_figure = {1, 2, trace, handle, move_handle, resize, bend};
