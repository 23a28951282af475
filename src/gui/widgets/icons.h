/* The editor's own icons, so that it looks the same under any icon theme. */
#pragma once

#include <gtk/gtk.h>

#define ICON_SIZE 16

/* With the source that is set, and its corner at the origin. */
void icon_draw(cairo_t *cr, const char *name);
/* It takes the colour of the text around it. */
GtkWidget *icon_new(const char *name);
