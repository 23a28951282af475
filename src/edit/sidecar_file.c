/* A writer locks the file that it replaces, so that comparing and replacing are atomic. The locks
 * leave nothing behind and work over NFS. Where a file system has none, the comparison remains. */
#include "edit/sidecar_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "common/new_file.h"
#include "edit/desktop_thumbnails.h"
#include "edit/last_save.h"
#include "edit/sidecar.h"
#include "imageio/exif.h"
#include "imageio/picture.h"
#include "metol/error.h"

char *mt_sidecar_key(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    char resolved[PATH_MAX];
    return realpath(folder, resolved) ? g_build_filename(resolved, name, NULL)
                                      : g_canonicalize_filename(path, NULL);
}

/* ---- Reading ---- */

static gboolean check_size(gsize size, const char *path, GError **error)
{
    return size <= MT_LARGEST_SIDECAR ||
           mt_fail(error, MT_ERROR_LIMIT, "'%s' is not a file of at most %d MB", path,
                   MT_LARGEST_SIDECAR >> 20);
}

/* Sets an error for the failure in errno. */
static void explain(const char *verb, const char *path, GError **error)
{
    const int number = errno;
    g_autofree char *target = number == ENOENT ? g_file_read_link(path, NULL) : NULL;
    if (target)
        mt_set_error(error, MT_ERROR_INPUT, "'%s' is a link to '%s', which is missing", path,
                     target);
    else
        mt_set_file_error(error, number, verb, path);
}

/* Waits for the lock, which lasts until the channel is freed. NULL, with errno, on failure. */
static GIOChannel *open_locked(const char *path, gboolean to_write)
{
    const int descriptor = open(path, (to_write ? O_RDWR : O_RDONLY) | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    struct flock lock = {.l_type = to_write ? F_WRLCK : F_RDLCK, .l_whence = SEEK_SET};
    (void)TEMP_FAILURE_RETRY(fcntl(descriptor, F_OFD_SETLKW, &lock));
    GIOChannel *channel = g_io_channel_unix_new(descriptor);
    g_io_channel_set_close_on_unref(channel, TRUE);
    g_io_channel_set_encoding(channel, NULL, NULL);
    return channel;
}

static GBytes *read_all(GIOChannel *channel, GError **error)
{
    char *text;
    gsize size;
    return g_io_channel_read_to_end(channel, &text, &size, error) == G_IO_STATUS_NORMAL
               ? g_bytes_new_take(text, size)
               : NULL;
}

GBytes *mt_sidecar_file(const char *path, GError **error)
{
    GStatBuf status;
    const gboolean exists = g_stat(path, &status) == 0;
    if (exists &&
        !check_size(S_ISREG(status.st_mode) ? (gsize)status.st_size : G_MAXSIZE, path, error))
        return NULL;
    g_autoptr(GIOChannel) channel = exists ? open_locked(path, FALSE) : NULL;
    if (!channel)
        explain("read", path, error);
    return channel ? read_all(channel, error) : NULL;
}

static gboolean has_history(GBytes *packet)
{
    static const char name[] = "darktable:history";
    const gsize size = packet ? g_bytes_get_size(packet) : 0;
    return size > 0 && memmem(g_bytes_get_data(packet, NULL), size, name, strlen(name));
}

GBytes *mt_sidecar_contents(const char *path, GError **error)
{
    g_autoptr(GBytes) packet =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? mt_exif_xmp_packet(path) : NULL;
    if (!packet)
        return mt_sidecar_file(path, error);
    g_autoptr(GBytes) extension = mt_read_xmp_extension(path);
    if (has_history(extension)) {
        g_bytes_unref(packet);
        packet = g_steal_pointer(&extension);
    }
    if (!has_history(packet)) {
        mt_set_error(error, MT_ERROR_INPUT, "'%s' is a picture that holds no edit", path);
        return NULL;
    }
    return check_size(g_bytes_get_size(packet), path, error) ? g_steal_pointer(&packet) : NULL;
}

/* ---- Writing ---- */

static gboolean fail_as_changed(const char *path, GError **error)
{
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN, "'%s' was changed by another program",
                path);
    return FALSE;
}

static gboolean publish(mt_new_file *file, GBytes *contents, const char *path, GError **error)
{
    gsize size;
    const void *text = g_bytes_get_data(contents, &size);
    if (size > 0 && fwrite(text, size, 1, mt_new_file_stream(file)) != 1)
        return mt_fail_file(error, errno, "write", path);
    g_autofree char *name = mt_new_file_publish(file, error);
    return name != NULL;
}

/* Also for a device or a pipe. */
static gboolean create(const char *path, GBytes *contents, GError **error)
{
    g_autoptr(mt_new_file) file = mt_new_file_open(path, FALSE, error);
    if (!file)
        return FALSE;
    mt_new_file_insist_on_name(file);
    g_autoptr(GError) cause = NULL;
    if (publish(file, contents, path, &cause))
        return TRUE;
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_EXIST))
        return fail_as_changed(path, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

/* Access lists are among these. One that may not be set, such as a security label, is left out. */
static void copy_attributes(int from, int to)
{
    enum {
        LARGEST = 1 << 16 /* in Linux, of the list and of a value */
    };
    g_autofree char *names = g_malloc(LARGEST), *value = g_malloc(LARGEST);
    const gssize length = flistxattr(from, names, LARGEST);
    for (const char *name = names; name < names + MAX(length, 0); name = strchr(name, 0) + 1) {
        const gssize size = fgetxattr(from, name, value, LARGEST);
        if (size >= 0)
            (void)fsetxattr(to, name, value, size, 0);
    }
}

/* Spaces cover the rest of a longer text until it is cut off, so the file is XML throughout. False,
 * with errno, on failure. */
static gboolean overwrite(int descriptor, GBytes *contents, gsize old_size)
{
    const gsize size = g_bytes_get_size(contents), length = MAX(size, old_size);
    g_autofree char *text = g_strnfill(length, ' ');
    if (size > 0)
        memcpy(text, g_bytes_get_data(contents, NULL), size);
    for (gsize done = 0; done < length;) {
        const gssize count = pwrite(descriptor, text + done, length - done, (off_t)done);
        if (count < 0)
            return FALSE;
        done += count;
    }
    return ftruncate(descriptor, (off_t)size) == 0 && fsync(descriptor) == 0;
}

static gboolean write_in_place(int descriptor, GBytes *old, GBytes *contents, const char *path,
                               GError **error)
{
    if (overwrite(descriptor, contents, g_bytes_get_size(old)))
        return TRUE;
    const int number = errno;
    overwrite(descriptor, old, 0);
    return mt_fail_file(error, number, "write", path);
}

static gboolean is_same(GBytes *now, GBytes *seen)
{
    return seen ? g_bytes_equal(now, seen) : g_bytes_get_size(now) == 0;
}

/* `seen` points at what the file must hold, or is NULL if that does not matter. */
static gboolean replace_existing(const char *path, GBytes *const *seen, GBytes *contents,
                                 GError **error)
{
    g_autoptr(GIOChannel) channel = open_locked(path, TRUE);
    if (!channel)
        return errno == ENOENT ? fail_as_changed(path, error)
                               : mt_fail_file(error, errno, "write", path);
    const int descriptor = g_io_channel_unix_get_fd(channel);
    GStatBuf locked, named;
    if (fstat(descriptor, &locked) != 0)
        return mt_fail_file(error, errno, "write", path);
    if (g_stat(path, &named) != 0 || named.st_ino != locked.st_ino)
        return fail_as_changed(path, error);
    g_autoptr(GBytes) old =
        check_size(locked.st_size, path, error) ? read_all(channel, error) : NULL;
    if (!old)
        return FALSE;
    if (seen && !is_same(old, *seen))
        return fail_as_changed(path, error);
    if (!contents)
        return g_unlink(path) == 0 || mt_fail_file(error, errno, "remove", path);
    if (g_bytes_equal(old, contents))
        return TRUE;

    /* A new file would not have the old one's other names, and only root can give it away. */
    g_autoptr(mt_new_file) file = mt_new_file_open(path, TRUE, error);
    if (!file)
        return FALSE;
    const int draft = fileno(mt_new_file_stream(file));
    if (locked.st_nlink > 1 || fchown(draft, locked.st_uid, locked.st_gid) != 0)
        return write_in_place(descriptor, old, contents, path, error);
    copy_attributes(descriptor, draft);
    return publish(file, contents, path, error);
}

static gboolean replace(const char *path, GBytes *const *seen, GBytes *contents, GError **error)
{
    GStatBuf status;
    if (g_lstat(path, &status) != 0 && errno == ENOENT)
        return seen && *seen ? fail_as_changed(path, error)
                             : !contents || create(path, contents, error);
    if (g_stat(path, &status) != 0) {
        explain("write", path, error);
        return FALSE;
    }
    if (!S_ISREG(status.st_mode))
        return !contents || create(path, contents, error);
    /* Root could write it all the same. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_ACCES, "'%s' is read-only", path);
        return FALSE;
    }
    return replace_existing(path, seen, contents, error);
}

gboolean mt_sidecar_write(const char *path, GBytes *sidecar, GError **error)
{
    return replace(path, NULL, sidecar, error);
}

gboolean mt_sidecar_replace(const char *path, GBytes *seen, GBytes *sidecar, GError **error)
{
    if (!replace(path, &seen, sidecar, error))
        return FALSE;
    if (!sidecar || g_file_test(path, G_FILE_TEST_IS_REGULAR))
        mt_last_save_keep(path, seen, sidecar);
    mt_desktop_thumbnails_discard(path);
    return TRUE;
}
