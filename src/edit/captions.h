/* darktable's variables as a module that writes on the picture sees them. */
#pragma once

#include "edit/edit.h"
#include "metol/signal.h"

/* What the edit's sidecar says comes before what the photo's file says. `picture` is the module's
 * input. The result is as for the functions of metol/variables.h. */
char *mt_caption_variable(const mt_edit *edit, const mt_signal *picture, const char *name);
