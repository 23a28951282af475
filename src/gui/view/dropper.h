/* The tool that gives one of a module's pickers an area of the picture. */
#pragma once

#include "view/tool.h"

/* A NULL `address` is that of the module which sets the white balance. */
Tool *dropper_new(Editor *editor, const char *address, const char *picker, const char *purpose);
