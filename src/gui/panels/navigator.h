/* The whole picture, small, with a frame around what the view shows. A drag moves that. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *navigator_new(Editor *editor);
