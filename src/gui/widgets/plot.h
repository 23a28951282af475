/* What graphs are drawn on: a grid, the picture's histogram, and what the axis means. */
#pragma once

#include "base/histogram.h"
#include "widgets/ink.h"

typedef struct {
    const Histogram *histogram; /* or NULL */
    const Ramp *ramp;           /* or NULL */
    mt_range axis;              /* the values at its ends, if it has a unit */
    const char *unit;
} Plot;

void plot_draw(const Plot *plot, GtkWidget *canvas, cairo_t *cr);
/* Between the canvas and the plot, where both coordinates run from 0 to 1 and y rises. */
mt_point plot_to_canvas(GtkWidget *canvas, mt_point in_plot);
mt_point plot_from_canvas(GtkWidget *canvas, mt_point at);
/* A curve through heights that are evenly spaced from end to end. */
void plot_draw_curve(GtkWidget *canvas, cairo_t *cr, const float *heights, int count, double grey);
/* One line of text in the upper left corner. */
void plot_draw_note(GtkWidget *canvas, cairo_t *cr, const char *text);
