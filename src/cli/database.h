/* darktable's library, which is read without a lock, so that darktable may have it open. */
#pragma once

#include "metol/metol.h"

/* A photo's history in a library.db, as a sidecar. That stays NULL if the library has none. */
gboolean database_read_edit(const char *library, const char *photo_path, int version,
                            gboolean is_raw, GBytes **sidecar, GError **error);
