/* The views and panels for going through a shoot. */
#pragma once

#include "model/editor.h"
#include "widgets/buttons.h"

/* A widget, and the part of it that takes the keys. */
typedef struct {
    GtkWidget *whole, *canvas;
} Stage;

/* Asks whether the current photo may be left. */
typedef gboolean (*LeaveFunc)(void *data);

Stage grid_new(Editor *editor);
/* Takes the canvas. Each step is one column fewer. */
void grid_zoom_by(GtkWidget *grid, int steps);
Stage filmstrip_new(Editor *editor, LeaveFunc may_leave, void *data);

GtkWidget *compare_new(Editor *editor);
/* As viewport_zoom_to() and viewport_zoom_by(), at the pointer. */
void compare_zoom_to(GtkWidget *compare, double zoom);
void compare_zoom_by(GtkWidget *compare, int steps);

GtkWidget *tree_new(Editor *editor);
/* All but the stars, which the toolbar has. `search` gets the field for text. */
GtkWidget *filters_new(Editor *editor, GtkWidget **search);
GtkWidget *information_new(Editor *editor);
/* `keywords` gets their field. */
GtkWidget *description_new(Editor *editor, GtkWidget **keywords);
/* Those of the current photo. */
GtkWidget *versions_new(Editor *editor, LeaveFunc may_leave, void *data);
