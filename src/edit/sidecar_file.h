/* Sidecars as files. */
#pragma once

#include <glib.h>

/* As mt_sidecar_file(), but of a picture its XMP packet. */
GBytes *mt_sidecar_contents(const char *path, GError **error);
/* One absolute name for a file however its folder is reached, also if the file does not exist. Free
 * with g_free. */
char *mt_sidecar_key(const char *path);
