/* The widget for one value of a block, chosen by its line in the parameter table. */
#pragma once

#include "model/block.h"
#include "widgets/buttons.h"

GtkWidget *control_new(Block *block, const mt_param *param, int index, const char *label);
/* The names in tables and hints have underscores for spaces. Free with g_free. */
char *title_of(const char *name);
