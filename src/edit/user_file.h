/* The user's key files in ~/.config/metol. */
#pragma once

#include <glib.h>

/* Empty if there is no such file. */
GKeyFile *mt_user_file_load(const char *name, GError **error);
gboolean mt_user_file_save(const char *name, GKeyFile *file, GError **error);
/* Makes a group without keys, in place of any with that name. */
void mt_user_file_empty_group(GKeyFile *file, const char *group);
