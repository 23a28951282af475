/* The menu that adds, duplicates, names, moves and removes instances of a module. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

/* The button that opens it. */
GtkWidget *instance_menu_new(Editor *editor, const mt_instance *instance);
/* Such as "exposure · sky". Free with g_free. */
char *instance_title(const mt_instance *instance);
