/* Lines that the user draws along what should be upright or level. */
#pragma once

#include "model/block.h"
#include "view/tool.h"

/* After each change to the lines, the module's picker of that name is given them. */
Tool *guides_new(Block *block, const char *picker);
