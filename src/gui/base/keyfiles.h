/* The user's .ini files in ~/.config/metol. */
#pragma once

#include <glib.h>

/* An empty one if the user has none. */
GKeyFile *keyfile_load(const char *name, GError **error);
gboolean keyfile_save(GKeyFile *file, const char *name, GError **error);
