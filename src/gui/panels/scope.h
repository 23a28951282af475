/* The histogram or waveform of the whole picture, and the picked colour. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *scope_new(Editor *editor);
