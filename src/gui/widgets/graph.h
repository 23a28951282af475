/* Curves whose nodes are dragged, one curve at a time. */
#pragma once

#include "base/hub.h"
#include "widgets/plot.h"

enum {
    SPLINE_CATMULL_ROM = 1
};

/* Both coordinates run from 0 to 1. */
typedef struct {
    float nodes[MT_CURVE_NODES][2];
    int count, type; /* as for mt_curve_sample() */
    gboolean is_periodic;
} Curve;

typedef struct {
    const char *name;
    const char *const *titles; /* of the curves; ends with NULL */
    gboolean has_fixed_nodes;  /* they only move up and down */
    int height;
    Plot plot;
    void (*get)(void *data, int index, gboolean wants_default, Curve *curve);
    void (*set)(void *data, int index, const Curve *curve);
    char *(*describe)(void *data, int index, int node); /* or NULL */
    void (*show)(void *data, int index);                /* is told that another curve is shown */
    void *data;
} Graph;

/* It asks for its curves after each EVENT_EDIT, and shows the histogram's changes after
 * EVENT_MEASURED. */
GtkWidget *graph_new(Hub *hub, const Graph *graph);
