/* The sliders that most photos need, gathered from the modules' descriptors. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

/* The editor must have a document. */
GtkWidget *quick_new(Editor *editor);
