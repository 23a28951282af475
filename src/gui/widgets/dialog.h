/* A modal dialog with two buttons in its title bar. */
#pragma once

#include <gtk/gtk.h>

/* The button with the `verb` is the default, has that `name`, and answers GTK_RESPONSE_ACCEPT. */
GtkWidget *dialog_new(GtkWidget *in_window, const char *title, const char *verb, const char *name,
                      GtkWidget *body);
