/* darktable's variables about a photo, for a module that writes on it and for an export's name.
 * Each result is as for the functions of metol/variables.h. */
#pragma once

#include "edit/edit.h"
#include "metol/signal.h"

/* What the edit's sidecar says comes before what the photo's file says. `picture` is the module's
 * input. */
char *mt_caption_variable(const mt_edit *edit, const mt_signal *picture, const char *name);
/* The part of those that needs no pixels. Without a context, no keyword is private. */
char *mt_shot_variable(const mt_context *context, const mt_metadata *metadata, const char *name);
/* And the sizes, where the edited picture has this one. */
char *mt_size_variable(const mt_photo *photo, int width, int height, const char *name);
