/* Tools that take one point or one line from the picture. */
#pragma once

#include "model/block.h"
#include "view/tool.h"

/* Sets the place whose colour is shown. */
Tool *colour_picker_new(Editor *editor);
/* Sets the angle in a field of the block, so that a drawn line is level or upright. */
Tool *level_new(Block *block, const char *field);
/* The same with the right button, and in hand until `owner` is destroyed. */
void level_take_up(Block *block, const char *field, GtkWidget *owner);
