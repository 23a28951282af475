/* darktable's databases, which are read without a lock, so that darktable may have them open. */
#pragma once

#include <sqlite3.h>

#include "metol/metol.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* If the file cannot be opened, that shows when a statement is prepared. */
sqlite3 *database_open(const char *path);
/* A photo's history in a library.db, as a sidecar. That stays NULL if the library has none. */
gboolean database_read_edit(const char *library, const char *photo_path, gboolean is_raw,
                            GBytes **sidecar, GError **error);
