#include "shoot/watcher.h"

struct Watcher {
    WatchFunc func;
    void *data;
    GHashTable *monitors; /* by path */
};

static void monitor_free(void *monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static GHashTable *monitors_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, monitor_free);
}

Watcher *watcher_new(WatchFunc func, void *data)
{
    return g_memdup2(&(Watcher){func, data, monitors_new()}, sizeof(Watcher));
}

void watcher_free(Watcher *watcher)
{
    g_hash_table_unref(watcher->monitors);
    g_free(watcher);
}

static void tell(const Watcher *watcher, GFile *file, GFile *other G_GNUC_UNUSED,
                 GFileMonitorEvent event)
{
    if (event != G_FILE_MONITOR_EVENT_CHANGED)
        watcher->func(watcher->data, g_file_peek_path(file), event == G_FILE_MONITOR_EVENT_DELETED);
}

static GFileMonitor *monitor_new(Watcher *watcher, const char *path)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor)
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(tell), watcher);
    return monitor;
}

gboolean watcher_watch(Watcher *watcher, const GPtrArray *folders)
{
    g_autoptr(GHashTable) before = watcher->monitors;
    watcher->monitors = monitors_new();
    gboolean has_begun = FALSE;
    for (guint i = 0; i < folders->len; i++) {
        g_autofree void *key = NULL;
        void *monitor;
        if (!g_hash_table_steal_extended(before, folders->pdata[i], &key, &monitor)) {
            monitor = monitor_new(watcher, folders->pdata[i]);
            has_begun |= monitor != NULL;
        }
        if (monitor)
            g_hash_table_insert(watcher->monitors, g_strdup(folders->pdata[i]), monitor);
    }
    return has_begun;
}
