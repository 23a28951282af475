/* One instance: its switch and name, and its controls if it has the focus. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *module_panel_new(Editor *editor, const mt_instance *instance);
