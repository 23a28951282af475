#include "shoot/listing.h"

#include <dirent.h>
#include <string.h>

#include "shoot/filter.h"

/* Most file systems give an entry's type with its name, which spares asking about each photo. */
static gboolean is_folder(const struct dirent *found, const char *path, gboolean with_links)
{
    if (found->d_type != DT_UNKNOWN && found->d_type != DT_LNK)
        return found->d_type == DT_DIR;
    return g_file_test(path, G_FILE_TEST_IS_DIR) &&
           (with_links || !g_file_test(path, G_FILE_TEST_IS_SYMLINK));
}

static char *order_of(const void *path)
{
    g_autofree char *name = g_filename_display_basename(*(const char *const *)path);
    return g_utf8_collate_key_for_filename(name, -1);
}

static int compare_paths(const void *a, const void *b)
{
    g_autofree char *first = order_of(a), *second = order_of(b);
    return strcmp(first, second);
}

GPtrArray *listing_read_subfolders(const char *folder, gboolean with_links, guint most)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    DIR *dir = opendir(folder);
    for (const struct dirent *found; dir && paths->len < most && (found = readdir(dir));) {
        g_autofree char *path = g_build_filename(folder, found->d_name, NULL);
        if (found->d_name[0] != '.' && is_folder(found, path, with_links))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    if (dir)
        closedir(dir);
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static gboolean add_photos(GPtrArray *entries, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) photos = mt_list_photos(folder, error);
    for (guint i = 0; photos && i < photos->len; i++) {
        const mt_photo_files *files = photos->pdata[i];
        for (int v = 0; v < files->version_count && !files->raw; v++) {
            Entry *entry = entry_new(files->path, files->versions[v]);
            entry->was_listed = TRUE;
            entry->has_jpeg = files->companions[0] != NULL;
            entry->has_versions = files->version_count > 1;
            g_ptr_array_add(entries, entry);
        }
    }
    return photos != NULL;
}

/* Links to folders are not followed, since they may lead in a circle. */
Listing *listing_read(const char *folder, gboolean with_subfolders, GCancellable *cancellable,
                      GError **error)
{
    g_autoptr(GPtrArray) entries = entries_new();
    if (!add_photos(entries, folder, error))
        return NULL;
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(folder));
    for (guint i = 0;
         with_subfolders && i < folders->len && !g_cancellable_is_cancelled(cancellable); i++) {
        if (i > 0)
            add_photos(entries, folders->pdata[i], NULL);
        g_ptr_array_extend_and_steal(folders,
                                     listing_read_subfolders(folders->pdata[i], FALSE, G_MAXUINT));
    }
    g_ptr_array_sort_with_data(entries, sorting_compare, &(Sorting){.key = SORT_BY_NAME});
    return g_memdup2(&(Listing){g_steal_pointer(&entries), folders}, sizeof(Listing));
}

void listing_free(void *data)
{
    Listing *listing = data;
    g_ptr_array_unref(listing->entries);
    g_ptr_array_unref(listing->folders);
    g_free(listing);
}
