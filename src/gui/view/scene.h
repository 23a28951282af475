/* Draws the picture in the view, with what is laid over it. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

void scene_draw(Editor *editor, GtkWidget *view, cairo_t *cr);
/* A preview's picture alone. */
void scene_draw_picture(const Preview *preview, cairo_t *cr);
