/* What the controls of a drawn mask and of retouching share. */
#pragma once

#include "view/shaper.h"

/* Adds a button for each kind of shape that suits the tool's use. */
void add_shape_buttons(GtkWidget *row, Shaper *shaper);
/* The shapes by name, with the selected one's opacity, and in a mask its way of joining. */
GtkWidget *shape_list_new(Shaper *shaper);
