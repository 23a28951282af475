/* Tells of the files that come, go or change in some folders. */
#pragma once

#include <gio/gio.h>

typedef struct Watcher Watcher;
/* A file that has only changed is told of once its writer has closed it. */
typedef void (*WatchFunc)(void *data, const char *path, gboolean is_gone);

Watcher *watcher_new(WatchFunc func, void *data);
void watcher_free(Watcher *watcher);
/* In place of those watched so far. A folder that cannot be watched is passed over. Returns whether
 * it has begun to watch any. */
gboolean watcher_watch(Watcher *watcher, const GPtrArray *folders);
