/* A shape as the user sees and handles it. Points are in the sensor's plane, except in outlines. */
#pragma once

#include <cairo.h>

#include "view/chart.h"

/* Two lines of mt_point in the view. The rim, where the feather ends, is always closed. */
typedef struct {
    GArray *core, *rim;
    gboolean is_closed;
} Outline;

typedef struct {
    int places;  /* the positions that each of its points starts with */
    int handles; /* 0 for one at each point */
    /* In the plane. */
    void (*trace)(const mt_shape *shape, const Chart *chart, Outline *outline);
    mt_point (*handle)(const mt_shape *shape, const Chart *chart, int index);
    void (*move_handle)(mt_shape *shape, const Chart *chart, int index, mt_point to);
    void (*resize)(mt_shape *shape, const Chart *chart, double factor);
    void (*soften)(mt_shape *shape, double factor);
} Figure;

extern const Figure circle_figure, ellipse_figure, gradient_figure, path_figure, brush_figure;

const Figure *figure_of(const mt_shape *shape);
int figure_handle_count(const mt_shape *shape);
/* The floats that a point starts with. */
float *figure_point(const mt_shape *shape, int index);
/* The first position, which a clone's source stands for. */
mt_point figure_origin(const mt_shape *shape, const Chart *chart);
void figure_shift(mt_shape *shape, const Chart *chart, mt_point by);
/* Keeps a length within what can be seen and stored. */
float figure_length(double length);

/* Of the shape, or of the place that it clones from. */
Outline outline_of(const mt_shape *shape, const Chart *chart, gboolean is_source);
void outline_clear(Outline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outline, outline_clear)
void outline_draw(const Outline *outline, cairo_t *cr, gboolean is_strong);
/* To the core's line. `share`, unless NULL, gets the share of the line that comes before. */
double outline_distance(const Outline *outline, mt_point at, double *share);
gboolean outline_contains(const Outline *outline, mt_point at);

/* ---- Paths and brush strokes ---- */

void bezier_insert(mt_shape *shape, const Chart *chart, int index, mt_point at, double border);
void bezier_remove(mt_shape *shape, const Chart *chart, int index);
/* Makes a smooth node a corner, and a corner smooth. */
void bezier_toggle_corner(mt_shape *shape, const Chart *chart, int index);
