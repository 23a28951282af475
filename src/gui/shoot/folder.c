#include "shoot/folder.h"

#include <string.h>

#include "base/store.h"

enum {
    RATINGS_AT_ONCE = 256
};

static void entry_free(void *data)
{
    Entry *entry = data;
    g_free(entry->path);
    g_free(entry->name);
    g_free(entry->order);
    g_free(entry);
}

static int compare_entries(const void *a, const void *b)
{
    const Entry *first = *(const Entry *const *)a, *second = *(const Entry *const *)b;
    const int order = strcmp(first->order, second->order);
    return order ? order : strcmp(first->path, second->path);
}

static gboolean passes(Filter filter, const Entry *entry)
{
    return filter == FILTER_REJECTED ? entry->rating == MT_REJECTED
                                     : entry->rating >= (int)filter - FILTER_KEPT;
}

static void refilter(Folder *folder)
{
    g_ptr_array_set_size(folder->shown, 0);
    for (guint i = 0; i < folder->entries->len; i++) {
        Entry *entry = folder->entries->pdata[i];
        if (passes(folder->filter, entry))
            g_ptr_array_add(folder->shown, entry);
        else
            entry->is_selected = FALSE;
    }
    hub_tell(folder->notices->hub, EVENT_FOLDER);
}

/* ---- Reading. A task that was cancelled no longer touches the folder. ---- */

static void start(Folder *folder, GTaskThreadFunc work, void *data, GDestroyNotify free_data,
                  GAsyncReadyCallback finish)
{
    g_autoptr(GTask) task = g_task_new(NULL, folder->reading, finish, folder);
    g_task_set_task_data(task, data, free_data);
    g_task_run_in_thread(task, work);
}

static void read_ratings(GTask *task, void *source G_GNUC_UNUSED, void *data,
                         GCancellable *cancellable G_GNUC_UNUSED)
{
    char **paths = data;
    int *ratings = g_new(int, RATINGS_AT_ONCE);
    for (int i = 0; paths[i]; i++) {
        g_autoptr(Store) store = store_open(paths[i]);
        ratings[i] = store->base ? mt_sidecar_get_rating(store->base) : 0;
    }
    g_task_return_pointer(task, ratings, g_free);
}

static void read_more_ratings(Folder *folder);

static void take_ratings(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autofree int *ratings = g_task_propagate_pointer(G_TASK(result), NULL);
    char **paths = g_task_get_task_data(G_TASK(result));
    if (!ratings)
        return;
    for (int i = 0; paths[i]; i++) {
        Entry *entry = folder_find(data, paths[i]);
        entry->rating = entry->is_rated ? entry->rating : ratings[i];
        entry->is_rated = TRUE;
    }
    read_more_ratings(data);
    refilter(data);
}

static void read_more_ratings(Folder *folder)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    int count = 0;
    for (guint i = 0; i < folder->entries->len && count < RATINGS_AT_ONCE; i++) {
        const Entry *entry = folder->entries->pdata[i];
        if (!entry->is_rated) {
            g_strv_builder_add(paths, entry->path);
            count++;
        }
    }
    if (count > 0)
        start(folder, read_ratings, g_strv_builder_end(paths), (GDestroyNotify)g_strfreev,
              take_ratings);
}

static void list(GTask *task, void *source G_GNUC_UNUSED, void *path,
                 GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    g_autoptr(GDir) dir = g_dir_open(path, 0, &error);
    if (!dir) {
        g_task_return_error(task, error);
        return;
    }
    GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (name[0] == '.' || !mt_is_photo_name(name))
            continue;
        Entry entry = {g_build_filename(path, name, NULL), g_filename_display_name(name)};
        entry.order = g_utf8_collate_key_for_filename(entry.name, -1);
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    g_ptr_array_sort(entries, compare_entries);
    g_task_return_pointer(task, entries, (GDestroyNotify)g_ptr_array_unref);
}

static void take_list(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    Folder *folder = data;
    g_autoptr(GError) error = NULL;
    GPtrArray *entries = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    notices_report(folder->notices, error);
    if (entries)
        g_ptr_array_extend_and_steal(folder->entries, entries);
    for (guint i = 0; i < folder->entries->len; i++) {
        Entry *entry = folder->entries->pdata[i];
        g_hash_table_insert(folder->by_path, entry->path, entry);
    }
    folder->is_listed = TRUE;
    read_more_ratings(folder);
    refilter(folder);
}

static void stop_reading(Folder *folder)
{
    g_cancellable_cancel(folder->reading);
    g_clear_object(&folder->reading);
    g_clear_pointer(&folder->path, g_free);
}

void folder_open(Folder *folder, const char *path)
{
    stop_reading(folder);
    folder->reading = g_cancellable_new();
    folder->path = g_strdup(path);
    folder->is_listed = FALSE;
    g_hash_table_remove_all(folder->by_path);
    g_ptr_array_set_size(folder->entries, 0);
    refilter(folder);
    start(folder, list, g_strdup(path), g_free, take_list);
}

Folder *folder_new(Notices *notices)
{
    const Folder folder = {notices, NULL, g_ptr_array_new_with_free_func(entry_free),
                           g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal)};
    return g_memdup2(&folder, sizeof folder);
}

void folder_free(Folder *folder)
{
    stop_reading(folder);
    g_hash_table_unref(folder->by_path);
    g_ptr_array_unref(folder->shown);
    g_ptr_array_unref(folder->entries);
    g_free(folder);
}

/* ---- Entries ---- */

void folder_set_filter(Folder *folder, Filter filter)
{
    folder->filter = filter;
    refilter(folder);
}

Entry *folder_shown(const Folder *folder, guint index)
{
    return index < folder->shown->len ? folder->shown->pdata[index] : NULL;
}

Entry *folder_find(const Folder *folder, const char *path)
{
    return path ? g_hash_table_lookup(folder->by_path, path) : NULL;
}

guint folder_place_of(const Folder *folder, const Entry *entry)
{
    guint low = 0, high = folder->shown->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (compare_entries(&folder->shown->pdata[middle], &entry) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Entry *folder_next_to(const Folder *folder, const char *path, gboolean forwards)
{
    const Entry *entry = folder_find(folder, path);
    if (!entry)
        return folder_shown(folder, 0);
    const guint place = folder_place_of(folder, entry);
    return folder_shown(folder,
                        forwards ? place + (folder_shown(folder, place) == entry) : place - 1);
}

void folder_note_rating(Folder *folder, const char *path, int rating)
{
    Entry *entry = folder_find(folder, path);
    if (!entry || (entry->is_rated && entry->rating == rating))
        return;
    entry->rating = rating;
    entry->is_rated = TRUE;
    refilter(folder);
}

void folder_select_all(Folder *folder, gboolean selected)
{
    for (guint i = 0; i < folder->shown->len; i++)
        folder_shown(folder, i)->is_selected = selected;
    hub_tell(folder->notices->hub, EVENT_FOLDER);
}

char **folder_chosen(const Folder *folder, const char *current)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; i < folder->shown->len; i++)
        if (folder_shown(folder, i)->is_selected) {
            g_strv_builder_add(paths, folder_shown(folder, i)->path);
            current = NULL;
        }
    if (current)
        g_strv_builder_add(paths, current);
    return g_strv_builder_end(paths);
}
