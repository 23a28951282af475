/* The modules of one group, or those that a search finds, with the last of the pipeline on top. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

/* `search` gets the entry. */
GtkWidget *modules_new(Editor *editor, GtkWidget **search);
