/* The buttons of a module's pickers. */
#pragma once

#include <gtk/gtk.h>

#include "model/block.h"

/* With the picker's label, or else with a dropper for its icon. */
GtkWidget *picker_button_new(Block *block, const mt_picker *picker, gboolean has_label);
/* The control, with the dropper of the picker that belongs beside it, if there is one. An `index`
 * of -1 stands for the field as a whole. */
GtkWidget *with_dropper(GtkWidget *control, Block *block, const mt_param *param, int index);
