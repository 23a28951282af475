#include "base/store.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

Store *store_open(const char *photo_path, int version)
{
    Store *store = g_new0(Store, 1);
    g_autofree char *found = mt_sidecar_find_version(photo_path, version);
    store->photo = g_strdup(photo_path);
    store->path = mt_sidecar_path(photo_path, version);
    store->base = found ? mt_sidecar_file(found, &store->fault) : NULL;
    if (store->base && g_str_equal(found, store->path))
        store->seen = g_bytes_ref(store->base);
    return store;
}

static void forget(Store *store)
{
    g_clear_pointer(&store->seen, g_bytes_unref);
    g_clear_pointer(&store->base, g_bytes_unref);
    g_clear_error(&store->fault);
}

void store_free(Store *store)
{
    forget(store);
    g_free(store->photo);
    g_free(store->path);
    g_free(store);
}

GBytes *store_contents(const Store *store)
{
    return store->seen ? store->seen : store->base;
}

static gboolean is_readable(const Store *store, GError **error)
{
    if (store->fault)
        g_propagate_error(error, g_error_copy(store->fault));
    return !store->fault;
}

mt_edit *store_read(const Store *store, mt_context *context, const mt_photo *photo, GError **error)
{
    GBytes *contents = store_contents(store);
    if (!is_readable(store, error))
        return NULL;
    return contents ? mt_edit_parse(context, photo, contents, store->path, error)
                    : mt_edit_new(context, photo, error);
}

gboolean store_is_stale(const Store *store)
{
    g_autoptr(GBytes) now = mt_sidecar_file(store->path, NULL);
    return now && store->seen ? !g_bytes_equal(now, store->seen) : now != store->seen;
}

/* Root has access to a file that nobody is meant to write. */
gboolean store_is_writable(const Store *store)
{
    g_autofree char *folder = g_path_get_dirname(store->path);
    GStatBuf status;
    return g_access(folder, W_OK) == 0 &&
           (g_stat(store->path, &status) != 0 ||
            (g_access(store->path, W_OK) == 0 && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))));
}

gboolean store_replace(Store *store, GBytes *contents, GError **error)
{
    if (!is_readable(store, error) ||
        !mt_sidecar_replace(store->path, store->seen, contents, error))
        return FALSE;
    g_bytes_unref(store->seen);
    store->seen = contents ? g_bytes_ref(contents) : NULL;
    return TRUE;
}

gboolean store_write(Store *store, const mt_history_step *steps, int count, GError **error)
{
    g_autoptr(GBytes) contents = mt_sidecar_add_steps(store->base, steps, count, error);
    return contents && store_replace(store, contents, error);
}

gboolean store_annotate(Store *store, const mt_annotation_change *change, GError **error)
{
    g_autoptr(mt_metadata) file = mt_metadata_read(store->photo, NULL);
    g_autoptr(GBytes) contents = mt_sidecar_annotate(store_contents(store), file, change, error);
    g_autoptr(GBytes) base =
        contents ? mt_sidecar_annotate(store->base, file, change, error) : NULL;
    if (!base || !store_replace(store, contents, error))
        return FALSE;
    g_clear_pointer(&store->base, g_bytes_unref);
    store->base = g_steal_pointer(&base);
    return TRUE;
}

gboolean store_set_aside(Store *store, GError **error)
{
    g_autofree char *name = g_strconcat(store->path, ".damaged", NULL);
    for (int number = 2; g_file_test(name, G_FILE_TEST_EXISTS); number++) {
        g_free(name);
        name = g_strdup_printf("%s.%d.damaged", store->path, number);
    }
    g_autoptr(GFile) from = g_file_new_for_path(store->path), to = g_file_new_for_path(name);
    if (g_file_test(store->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
        !g_file_move(from, to, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error))
        return FALSE;
    forget(store);
    return TRUE;
}
