/* The open photo's snapshots. A click compares the picture with one. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *snapshot_list_new(Editor *editor);
