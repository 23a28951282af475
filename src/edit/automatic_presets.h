/* The presets that darktable applies by itself to a photo without an edit. */
#pragma once

#include "edit/edit.h"

/* Adds the user's that suit the photo, for the instances that the edit lacks. It does nothing
 * unless the context asks for them. */
gboolean mt_edit_add_automatic_presets(mt_edit *edit, GError **error);
