/* Copies of what Metol has saved. For a photo in its library, darktable trusts its database over
 * the sidecar, and writes over Metol's changes without having read them. */
#pragma once

#include <glib.h>

/* Notes that the sidecar at `path` has gone from `before` to `saved`. Either may be NULL. A copy
 * that cannot be made is no reason to fail the save, so this reports nothing. */
void mt_last_save_keep(const char *path, GBytes *before, GBytes *saved);
