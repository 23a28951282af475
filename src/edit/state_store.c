/* A file's name is the SHA-256 of its sidecar's path. The first digit picks one of 16 folders, each
 * with its share of the room, so that a save has few files to look through. */
#include "edit/state_store.h"

#include <glib/gstdio.h>

#include "edit/sidecar_file.h"
#include "metol/metol.h"

enum {
    FOLDERS = 16,
    DISK_BLOCK = 4096,
};

static char *path_in(const mt_state_store *store, const char *sidecar)
{
    g_autofree char *key = mt_sidecar_key(sidecar);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_strdup_printf("%s/metol/%s/%c/%s", g_get_user_state_dir(), store->name, digest[0],
                           digest);
}

static gsize on_disk(gsize size)
{
    return (size / DISK_BLOCK + 1) * DISK_BLOCK;
}

typedef struct {
    char *path;
    gint64 written;
    gsize size;
} entry;

static void clear_entry(void *data)
{
    g_free(((entry *)data)->path);
}

static int newest_first(const void *a, const void *b)
{
    const gint64 first = ((const entry *)a)->written, second = ((const entry *)b)->written;
    return (first < second) - (first > second);
}

/* Leaves at most `room` bytes in files other than `spared`. */
static void make_room(const char *folder, const char *spared, gsize room)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    g_array_set_clear_func(entries, clear_entry);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_str_equal(path, spared) || g_lstat(path, &status) != 0)
            continue;
        const entry e = {.path = g_steal_pointer(&path),
                         .written = status.st_mtime,
                         .size = on_disk(status.st_size)};
        g_array_append_val(entries, e);
    }
    g_array_sort(entries, newest_first);
    gsize used = 0;
    for (guint i = 0; i < entries->len; i++) {
        const entry *e = &g_array_index(entries, entry, i);
        used += e->size;
        if (used > room)
            g_unlink(e->path);
    }
}

void mt_state_store_put(const mt_state_store *store, const char *sidecar, GBytes *contents)
{
    g_autofree char *path = path_in(store, sidecar), *folder = g_path_get_dirname(path);
    const gsize room = store->most_bytes / FOLDERS;
    gsize size = 0;
    const char *text = contents ? g_bytes_get_data(contents, &size) : NULL;
    /* An older copy must not be taken for this one. */
    if (!text || on_disk(size) > room || g_mkdir_with_parents(folder, 0700) != 0 ||
        !g_file_set_contents_full(path, text, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                  NULL))
        g_unlink(path);
    else
        make_room(folder, path, room - on_disk(size));
}

GBytes *mt_state_store_get(const mt_state_store *store, const char *sidecar)
{
    g_autofree char *path = path_in(store, sidecar);
    return mt_sidecar_file(path, NULL);
}
