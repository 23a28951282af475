/* The control of a text field, which may name a file or a font. */
#pragma once

#include <gtk/gtk.h>

#include "model/block.h"

GtkWidget *text_new(Block *block, const mt_param *param, const char *label);
