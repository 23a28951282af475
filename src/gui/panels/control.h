/* The widget for one value of a block, chosen by its line in the parameter table. */
#pragma once

#include "model/block.h"
#include "widgets/buttons.h"

/* `track` is in place of the field's own for a slider, unless it is empty. */
GtkWidget *control_new(Block *block, const mt_param *param, int index, const char *label,
                       mt_range track);

/* What a stored value is multiplied by for the user, and the unit of that or NULL. */
double shown_factor_of(const mt_param *param);
const char *shown_unit_of(const mt_param *param);
