/* Between the view and the sensor's plane, whose unit is the sensor's shorter side. A chart is good
 * until the edit changes. */
#pragma once

#include "base/plane.h"
#include "model/editor.h"

typedef struct {
    const mt_pipe *pipe; /* NULL if the edit has no picture, which makes the chart useless */
    const Viewport *viewport;
    mt_point sensor;  /* its size in the plane */
    mt_point picture; /* the pipe's, in pixels */
} Chart;

Chart chart_of(Editor *editor);
/* By another pipe than the preview's, which gives a picture of the same size. It may be NULL. */
Chart chart_through(Editor *editor, const mt_pipe *pipe);
mt_point chart_to_view(const Chart *chart, mt_point in_plane);
mt_point chart_from_view(const Chart *chart, mt_point in_view);

/* A position as a shape stores it. */
mt_point chart_read(const Chart *chart, const float share[2]);
void chart_write(const Chart *chart, float share[2], mt_point in_plane);
