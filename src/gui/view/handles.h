/* The handles of a module with that role. */
#pragma once

#include "model/block.h"
#include "view/tool.h"

/* They are in hand until `owner` is destroyed. */
void handles_take_up(Block *block, GtkWidget *owner);
