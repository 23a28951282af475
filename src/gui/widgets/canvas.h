/* A widget that is drawn with Cairo and worked with the pointer. Any of its hooks may be NULL. */
#pragma once

#include <gtk/gtk.h>
#include <metol/metol.h>

typedef struct {
    mt_point at;
    guint button;
    int clicks;
    int steps; /* of the wheel, upwards */
    gboolean with_shift, with_ctrl;
} Pointer;

typedef struct {
    void (*draw)(void *data, cairo_t *cr);
    /* A double click is two presses, and then a third with two clicks. */
    void (*press)(void *data, const Pointer *pointer);
    void (*drag)(void *data, const Pointer *pointer);
    void (*release)(void *data, const Pointer *pointer);
    void (*hover)(void *data, const Pointer *pointer); /* gets NULL when the pointer leaves */
    gboolean (*wheel)(void *data, const Pointer *pointer);
    gboolean (*key)(void *data, const GdkEventKey *event);
    GDestroyNotify free;
} CanvasKind;

GtkWidget *canvas_new(const CanvasKind *kind, void *data, int height);
mt_point canvas_size(GtkWidget *canvas);
/* By its name in CSS, or NULL for the arrow. */
void canvas_set_cursor(GtkWidget *canvas, const char *name);
