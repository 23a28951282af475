/* darktable's styles. */
#pragma once

#include "edit/edit.h"

/* mt_edit_apply_style() for the contents of a .dtstyle. */
gboolean mt_style_apply(mt_edit *edit, GBytes *contents, mt_style_mode mode, GError **error);

#define MT_STYLE_EXTENSION ".dtstyle"
/* Where styles are looked for. New ones go into the first. `config_dir` is darktable's, or NULL for
 * the usual one. Free with g_strfreev. */
char **mt_style_folders(const char *config_dir);
