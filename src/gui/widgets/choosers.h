/* Dialogs over the window that a widget is in. They give NULL if they are cancelled. Free their
 * results with g_free. */
#pragma once

#include <gtk/gtk.h>

/* `extensions`, such as ".svg", are in lower case and end with NULL. */
gboolean name_has_extension(const char *name, const char *const *extensions);
/* Without such a list, it shows all files. */
char *choose_file(GtkWidget *widget, const char *const *extensions);
/* A family and a style, as Pango describes them. The size stays that of `last`. */
char *choose_font(GtkWidget *widget, const char *last);
