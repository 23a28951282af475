#include "shoot/folder.h"

#include <string.h>

#include "shoot/listing.h"

enum {
    RELIST_AFTER_MS = 300,
    REARRANGE_AFTER_MS = 100,
};

/* ---- Arranging ---- */

void folder_rearrange(Folder *folder)
{
    g_clear_handle_id(&folder->rearranging, g_source_remove);
    g_ptr_array_sort_with_data(folder->entries, sorting_compare, &folder->sorting);
    g_ptr_array_set_size(folder->shown, 0);
    for (guint i = 0; i < folder->entries->len; i++) {
        Entry *entry = folder->entries->pdata[i];
        if (filter_passes(&folder->filter, entry))
            g_ptr_array_add(folder->shown, entry);
        else
            entry->is_selected = FALSE;
    }
    hub_tell(folder->notices->hub, EVENT_FOLDER | EVENT_FACTS);
}

/* ---- Facts ---- */

static gboolean rearrange_now(void *data)
{
    Folder *folder = data;
    folder->rearranging = 0;
    reader_publish(folder->reader);
    folder_rearrange(folder);
    return G_SOURCE_REMOVE;
}

static void read_on(Folder *folder)
{
    reader_go_on(folder->reader, folder->shown, folder->attention, folder->entries);
}

/* A long list is arranged less often, so that this takes the same share of the time. */
static void take_facts(void *data)
{
    Folder *folder = data;
    if (!folder->rearranging)
        folder->rearranging =
            g_timeout_add(REARRANGE_AFTER_MS + folder->entries->len / 50, rearrange_now, folder);
    read_on(folder);
}

void folder_suspect(Folder *folder, const char *sidecar)
{
    Entry *entry = folder_find(folder, sidecar);
    if (!entry)
        return;
    reader_suspect(entry);
    read_on(folder);
}

void folder_reread(Folder *folder, const char *sidecar)
{
    Entry *entry = folder_find(folder, sidecar);
    if (!entry)
        return;
    reader_read_now(entry);
    folder_rearrange(folder);
}

/* ---- Listing ---- */

typedef struct {
    char *path;
    gboolean with_subfolders;
} Question;

static void question_free(void *data)
{
    g_free(((Question *)data)->path);
    g_free(data);
}

static void list(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    const Question *question = data;
    GError *error = NULL;
    Listing *listing = listing_read(question->path, question->with_subfolders, cancellable, &error);
    if (listing)
        g_task_return_pointer(task, listing, listing_free);
    else
        g_task_return_error(task, error);
}

static void add_entry(Folder *folder, Entry *entry)
{
    g_ptr_array_add(folder->entries, entry_ref(entry));
    g_hash_table_insert(folder->by_sidecar, entry->sidecar, entry);
}

/* A path without its extensions. Free with g_free. */
static char *stem_of(const char *path)
{
    const char *name = strrchr(path, '/');
    return g_strndup(path, name - path + strcspn(name, "."));
}

/* Its facts may be newer than the change and its picture older, so they cannot tell. */
static void suspect_if_changed(const Folder *folder, Entry *entry)
{
    g_autofree char *stem = stem_of(entry->path);
    if (!g_hash_table_contains(folder->changed_stems, stem))
        return;
    reader_suspect(entry);
    entry->revision++;
}

/* Entries stay the same objects. One that was opened by name stays although no listing has it, as
 * the JPEG of a pair. */
static void merge(Folder *folder, const GPtrArray *listed)
{
    g_autoptr(GPtrArray) before = g_steal_pointer(&folder->entries);
    g_autoptr(GHashTable) known = g_steal_pointer(&folder->by_sidecar);
    folder->entries = entries_new();
    folder->by_sidecar = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < listed->len; i++) {
        Entry *found = listed->pdata[i], *entry = g_hash_table_lookup(known, found->sidecar);
        if (entry && g_str_equal(entry->path, found->path)) {
            entry->was_listed = TRUE;
            entry->has_jpeg = found->has_jpeg;
            entry->has_versions = found->has_versions;
            suspect_if_changed(folder, entry);
            found = entry;
        }
        add_entry(folder, found);
    }
    for (guint i = 0; i < before->len; i++) {
        Entry *entry = before->pdata[i];
        if (!entry->was_listed && !entry->version && g_file_test(entry->path, G_FILE_TEST_EXISTS))
            add_entry(folder, entry);
    }
    g_ptr_array_set_size(folder->shown, 0);
}

static void relist_soon(Folder *folder);

/* A task that was cancelled no longer touches the folder. After a failure the photos stay. */
static void take_listing(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    Folder *folder = data;
    g_autoptr(GError) error = NULL;
    Listing *listing = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_clear_object(&folder->listing);
    notices_report(folder->notices, error);
    if (listing) {
        merge(folder, listing->entries);
        g_hash_table_remove_all(folder->changed_stems);
        /* What came between the listing and the watch would go unseen. */
        folder->is_outdated |= watcher_watch(folder->watcher, listing->folders);
        listing_free(listing);
    }
    folder->is_listed = TRUE;
    if (folder->is_outdated)
        relist_soon(folder);
    folder_rearrange(folder);
    read_on(folder);
}

static void stop_listing(Folder *folder)
{
    g_clear_handle_id(&folder->relisting, g_source_remove);
    g_cancellable_cancel(folder->listing);
    g_clear_object(&folder->listing);
    folder->is_outdated = FALSE;
}

void folder_relist(Folder *folder)
{
    stop_listing(folder);
    if (!folder->path)
        return;
    folder->listing = g_cancellable_new();
    const Question question = {g_strdup(folder->path), folder->has_subfolders};
    g_autoptr(GTask) task = g_task_new(NULL, folder->listing, take_listing, folder);
    g_task_set_task_data(task, g_memdup2(&question, sizeof question), question_free);
    g_task_run_in_thread(task, list);
}

static gboolean relist_now(void *folder)
{
    folder_relist(folder);
    return G_SOURCE_REMOVE;
}

static void relist_soon(Folder *folder)
{
    folder->is_outdated = TRUE;
    if (!folder->listing && !folder->relisting)
        folder->relisting = g_timeout_add(RELIST_AFTER_MS, relist_now, folder);
}

/* A photo's own sidecar, which is written all the time, needs no new listing. */
static void notice_file(void *data, const char *path, gboolean is_gone)
{
    Folder *folder = data;
    g_autofree char *lower = g_ascii_strdown(path, -1);
    folder_suspect(folder, path);
    if (folder_find(folder, path) && !is_gone)
        return;
    if (mt_is_photo_name(path) || g_str_has_suffix(lower, ".xmp")) {
        g_hash_table_add(folder->changed_stems, stem_of(path));
        relist_soon(folder);
    } else if (folder->has_subfolders && (is_gone || g_file_test(path, G_FILE_TEST_IS_DIR))) {
        relist_soon(folder);
    }
}

/* ---- The whole ---- */

void folder_open(Folder *folder, const char *path)
{
    g_free(folder->path);
    folder->path = g_strdup(path);
    folder->is_listed = FALSE;
    folder->attention = 0;
    folder->filter.camera = folder->filter.lens = NULL; /* they are chosen among a folder's own */
    g_hash_table_remove_all(folder->by_sidecar);
    g_ptr_array_set_size(folder->entries, 0);
    folder_relist(folder);
    folder_rearrange(folder);
}

void folder_include_subfolders(Folder *folder, gboolean includes)
{
    folder->has_subfolders = includes;
    folder_relist(folder);
    hub_tell(folder->notices->hub, EVENT_FOLDER);
}

Folder *folder_new(Notices *notices)
{
    Folder *folder = g_new(Folder, 1);
    *folder =
        (Folder){.entries = entries_new(),
                 .shown = g_ptr_array_new(),
                 .notices = notices,
                 .by_sidecar = g_hash_table_new(g_str_hash, g_str_equal),
                 .changed_stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .reader = reader_new(take_facts, folder),
                 .watcher = watcher_new(notice_file, folder)};
    return folder;
}

void folder_free(Folder *folder)
{
    stop_listing(folder);
    g_clear_handle_id(&folder->rearranging, g_source_remove);
    watcher_free(folder->watcher);
    reader_free(folder->reader);
    filter_clear(&folder->filter);
    g_hash_table_unref(folder->changed_stems);
    g_hash_table_unref(folder->by_sidecar);
    g_ptr_array_unref(folder->shown);
    g_ptr_array_unref(folder->entries);
    g_free(folder->path);
    g_free(folder);
}

/* ---- Entries ---- */

Entry *folder_entry(Folder *folder, const char *path, int version)
{
    g_autoptr(Entry) entry = entry_new(path, version);
    Entry *known = folder_find(folder, entry->sidecar);
    if (known)
        return known;
    known = entry;
    add_entry(folder, entry);
    if (folder->is_listed) {
        folder_relist(folder); /* one that began earlier would drop it */
        folder_reread(folder, entry->sidecar);
    }
    return known;
}

Entry *folder_find(const Folder *folder, const char *sidecar)
{
    return g_hash_table_lookup(folder->by_sidecar, sidecar);
}

gboolean folder_has(const Folder *folder, const Entry *entry)
{
    return folder_find(folder, entry->sidecar) == entry;
}

Entry *folder_shown(const Folder *folder, guint index)
{
    return index < folder->shown->len ? folder->shown->pdata[index] : NULL;
}

guint folder_place_of(const Folder *folder, const Entry *entry)
{
    Sorting sorting = folder->sorting;
    guint low = 0, high = folder->shown->len;
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (sorting_compare(&folder->shown->pdata[middle], &entry, &sorting) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gboolean folder_shows(const Folder *folder, const Entry *entry)
{
    return entry && folder_shown(folder, folder_place_of(folder, entry)) == entry;
}

Entry *folder_next_to(const Folder *folder, const Entry *entry, int steps)
{
    if (!entry)
        return folder_shown(folder, 0);
    return folder_shown(folder, folder_place_of(folder, entry) + steps -
                                    (steps > 0 && !folder_shows(folder, entry)));
}
