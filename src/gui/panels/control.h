/* The widget for one value of a block, chosen by its line in the parameter table. */
#pragma once

#include "model/block.h"
#include "widgets/buttons.h"

GtkWidget *control_new(Block *block, const mt_param *param, int index, const char *label);
