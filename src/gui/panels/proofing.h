/* The choice of the profile that is proofed. It shows only while the view is a proof. */
#pragma once

#include <gtk/gtk.h>

#include "model/editor.h"

GtkWidget *proofing_new(Editor *editor);
