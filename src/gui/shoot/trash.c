#include "shoot/trash.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#define NOTE_SUFFIX ".trashinfo"

struct Trashed {
    GPtrArray *paths, *keys;
};

struct TrashIndex {
    GHashTable *trashes; /* those that have been read */
    GHashTable *files;   /* by key, where each now lies */
};

/* The same before and after a file is moved, and different for an earlier file of that name. */
static char *key_of(const char *original, const char *file)
{
    g_autofree char *name = g_path_get_basename(original);
    GStatBuf status = {0};
    (void)g_lstat(file, &status);
    return g_strdup_printf("%jd %jd.%ld %s", (intmax_t)status.st_size, (intmax_t)status.st_mtime,
                           status.st_mtim.tv_nsec, name);
}

/* ---- Finding ---- */

TrashIndex *trash_index_new(void)
{
    const TrashIndex index = {
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    return g_memdup2(&index, sizeof index);
}

void trash_index_free(TrashIndex *index)
{
    g_hash_table_unref(index->trashes);
    g_hash_table_unref(index->files);
    g_free(index);
}

static char *original_in(const char *note_path)
{
    g_autoptr(GKeyFile) note = g_key_file_new();
    g_autofree char *escaped = g_key_file_load_from_file(note, note_path, 0, NULL)
                                   ? g_key_file_get_value(note, "Trash Info", "Path", NULL)
                                   : NULL;
    return g_uri_unescape_string(escaped, NULL);
}

/* Takes over the path. */
static void read_trash(TrashIndex *index, char *trash)
{
    if (!g_hash_table_add(index->trashes, trash))
        return;
    g_autofree char *files = g_build_filename(trash, "files", NULL);
    g_autoptr(GDir) listing = g_dir_open(files, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *note = g_strconcat(trash, "/info/", name, NOTE_SUFFIX, NULL);
        g_autofree char *original = original_in(note), *file = g_build_filename(files, name, NULL);
        if (!original)
            continue;
        g_autofree char *key = key_of(original, file);
        if (!g_hash_table_contains(index->files, key))
            g_hash_table_insert(index->files, g_strdup(key),
                                g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(g_hash_table_lookup(index->files, key), g_steal_pointer(&file));
    }
}

/* The user's own, and those that the top of the file's volume may have. */
static void read_trashes_for(TrashIndex *index, const char *path)
{
    read_trash(index, g_build_filename(g_get_user_data_dir(), "Trash", NULL));
    g_autofree char *folder = g_path_get_dirname(path);
    char above[PATH_MAX];
    if (!realpath(folder, above))
        return;
    for (char *end = strchr(above, 0); end; end = strrchr(above, '/')) {
        *end = 0;
        read_trash(index, g_strdup_printf("%s/.Trash/%u", above, getuid()));
        read_trash(index, g_strdup_printf("%s/.Trash-%u", above, getuid()));
    }
}

/* ---- Restoring ---- */

static gboolean move_out(const char *file, const char *path, GError **error)
{
    g_autoptr(GFile) from = g_file_new_for_path(file), to = g_file_new_for_path(path);
    if (!g_file_move(from, to, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error))
        return FALSE;
    g_autofree char *files = g_path_get_dirname(file), *name = g_path_get_basename(file);
    g_autofree char *note = g_strconcat(files, "/../info/", name, NOTE_SUFFIX, NULL);
    (void)g_unlink(note);
    return TRUE;
}

static gboolean can_restore(const char *path, const GPtrArray *found, GError **error)
{
    g_autofree char *name = g_filename_display_basename(path);
    if (!found || found->len == 0)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s is no longer in the trash", name);
    else if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    "it stays in the trash, since there is another %s now", name);
    else
        return TRUE;
    return FALSE;
}

gboolean trash_restore(const Trashed *trashed, TrashIndex *index, GError **error)
{
    char **paths = (char **)trashed->paths->pdata, **keys = (char **)trashed->keys->pdata;
    for (guint i = 0; i < trashed->paths->len; i++) {
        read_trashes_for(index, paths[i]);
        if (!can_restore(paths[i], g_hash_table_lookup(index->files, keys[i]), error))
            return FALSE;
    }
    for (guint i = 0; i < trashed->paths->len; i++) {
        g_autofree char *file =
            g_ptr_array_steal_index(g_hash_table_lookup(index->files, keys[i]), 0);
        if (!move_out(file, paths[i], error))
            return FALSE;
    }
    return TRUE;
}

/* ---- Putting in ---- */

void trashed_free(Trashed *trashed)
{
    g_ptr_array_unref(trashed->paths);
    g_ptr_array_unref(trashed->keys);
    g_free(trashed);
}

Trashed *trash_put(char *const *paths, GError **error)
{
    Trashed *trashed = g_new(Trashed, 1);
    *trashed =
        (Trashed){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    for (; *paths; paths++) {
        g_autoptr(GFile) file = g_file_new_for_path(*paths);
        g_autofree char *key = key_of(*paths, *paths);
        if (!g_file_trash(file, NULL, error)) {
            g_autoptr(TrashIndex) index = trash_index_new();
            trash_restore(trashed, index, NULL);
            trashed_free(trashed);
            return NULL;
        }
        g_ptr_array_add(trashed->paths, g_strdup(*paths));
        g_ptr_array_add(trashed->keys, g_steal_pointer(&key));
    }
    return trashed;
}
