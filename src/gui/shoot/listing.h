/* The photos and the subfolders that a folder holds, by their names alone. It runs on any thread.
 */
#pragma once

#include <gio/gio.h>

#include "shoot/entry.h"

typedef struct {
    GPtrArray *entries; /* by name; a raw stands for its JPEG too */
    GPtrArray *folders; /* the paths of those that were read */
} Listing;

/* A subfolder that cannot be read is passed over. */
Listing *listing_read(const char *folder, gboolean with_subfolders, GCancellable *cancellable,
                      GError **error);
void listing_free(void *listing);

/* The paths of up to `most` folders in one, sorted; not hidden ones. Free with g_ptr_array_unref.
 */
GPtrArray *listing_read_subfolders(const char *folder, gboolean with_links, guint most);
