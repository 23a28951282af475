/* What a file's name says of its contents, beyond metol.h. */
#pragma once

#include <glib.h>

gboolean mt_is_raw_name(const char *name);
