/* The history, with its latest step on top. A click goes to a step. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *steps_new(Editor *editor);
