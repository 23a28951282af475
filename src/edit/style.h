/* darktable's styles. */
#pragma once

#include "edit/edit.h"

/* mt_edit_apply_style() for the contents of a .dtstyle. */
gboolean mt_style_apply(mt_edit *edit, GBytes *contents, gboolean overwrite, GError **error);
