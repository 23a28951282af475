/* A key's first two digits pick one of 256 folders, each with its share of the room, so that a new
 * picture has few others to look through. */
#include "shoot/picture_cache.h"

#include <glib/gstdio.h>
#include <utime.h>

enum {
    SMALLEST_SIDE = 256,
    LARGEST_SIDE = 8192,
    BYTES_IN_A_FOLDER = 4 << 20,
};

int picture_cache_side(int side)
{
    int kept = SMALLEST_SIDE;
    while (kept < MIN(side, LARGEST_SIDE))
        kept *= 2;
    return kept;
}

static char *path_of(const char *key, int side)
{
    return g_strdup_printf("%s/metol/thumbnails/%.2s/%s-%d.jpg", g_get_user_cache_dir(), key, key,
                           side);
}

GBytes *picture_cache_get(const char *key, int side)
{
    for (int kept = picture_cache_side(side); kept <= LARGEST_SIDE; kept *= 2) {
        g_autofree char *path = path_of(key, kept);
        char *contents;
        gsize size;
        if (g_file_get_contents(path, &contents, &size, NULL)) {
            (void)g_utime(path, NULL);
            return g_bytes_new_take(contents, size);
        }
    }
    return NULL;
}

typedef struct {
    char *path;
    gint64 used_at, size;
} Kept;

static void kept_clear(void *kept)
{
    g_free(((Kept *)kept)->path);
}

static int latest_first(const void *a, const void *b)
{
    const gint64 first = ((const Kept *)a)->used_at, second = ((const Kept *)b)->used_at;
    return (first < second) - (first > second);
}

static void trim(const char *folder, gint64 room)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(Kept));
    g_array_set_clear_func(files, kept_clear);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        GStatBuf status = {0};
        char *path = g_build_filename(folder, name, NULL);
        (void)g_lstat(path, &status); /* another editor may have removed it */
        g_array_append_vals(files, &(Kept){path, status.st_mtime, status.st_size}, 1);
    }
    g_array_sort(files, latest_first);
    for (guint i = 0; i < files->len; i++) {
        const Kept *file = &g_array_index(files, Kept, i);
        room -= file->size;
        if (room < 0)
            (void)g_unlink(file->path);
    }
}

void picture_cache_put(const char *key, int side, GdkPixbuf *picture)
{
    g_autofree char *path = path_of(key, side), *folder = g_path_get_dirname(path), *jpeg = NULL;
    gsize size;
    if (!gdk_pixbuf_save_to_buffer(picture, &jpeg, &size, "jpeg", NULL, "quality", "90", NULL) ||
        size > BYTES_IN_A_FOLDER || g_mkdir_with_parents(folder, 0700) != 0)
        return;
    trim(folder, BYTES_IN_A_FOLDER - (gint64)size);
    /* This does not wait for the disk. A file that a crash has cut short is made again. */
    g_file_set_contents_full(path, jpeg, (gssize)size,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}
