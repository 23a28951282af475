/* The desktop's trash, as the FreeDesktop.org Trash specification has it. GIO puts files in, but
 * takes them out only where GVfs runs, so that is done here. */
#pragma once

#include <glib.h>

/* Files that went into the trash together. */
typedef struct Trashed Trashed;

/* All of them, or none. */
Trashed *trash_put(char *const *paths, GError **error);
void trashed_free(Trashed *trashed);

/* What the trashes hold, read once for many files. It belongs to one thread. */
typedef struct TrashIndex TrashIndex;

TrashIndex *trash_index_new(void);
void trash_index_free(TrashIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrashIndex, trash_index_free)
/* Puts them back, unless one has left the trash, or another file has taken its place. */
gboolean trash_restore(const Trashed *trashed, TrashIndex *index, GError **error);
