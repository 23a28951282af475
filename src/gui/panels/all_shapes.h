/* The shapes of all of the photo's masks, to name, to share between modules, and to delete. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

/* It takes no room while the edit has none. */
GtkWidget *all_shapes_new(Editor *editor);
