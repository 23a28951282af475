/* The presets that apply by themselves to a photo without an edit. */
#pragma once

#include "edit/edit.h"

/* Adds those from darktable that suit the photo, for the instances that the edit lacks. It does
 * nothing unless the context asks for them. */
gboolean mt_edit_add_automatic_presets(mt_edit *edit, GError **error);
/* The same for those that the user has saved in Metol as MT_PRESET_FOR_NEW_RAWS. They go on top of
 * the defaults, but leave the edit's first items alone. */
gboolean mt_edit_add_presets_for_new_raws(mt_edit *edit, guint kept_items, GError **error);
