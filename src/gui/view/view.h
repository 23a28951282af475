/* The widget that shows the picture, and hands the pointer to a tool. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *view_new(Editor *editor);
/* What zooming turns about: the pointer if it is in the view, and else the middle. */
mt_point view_pivot(GtkWidget *view);
