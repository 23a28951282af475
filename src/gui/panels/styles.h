/* The styles by name. A click applies one to the chosen photos. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *styles_new(Editor *editor, gboolean can_save);
