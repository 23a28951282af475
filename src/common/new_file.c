#include "common/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "metol/error.h"

struct mt_new_file {
    char *path;
    char *replaced; /* the existing file to overwrite, with links resolved, or NULL */
    char *draft;    /* the hidden name that the data has or will get; NULL for a device or pipe */
    gboolean named; /* whether `draft` exists */
    gboolean overwrite, insists_on_name;
    FILE *stream;
    FILE *spooled_to; /* the caller's stream, or NULL */
};

/* A file without a name vanishes even if the process is killed. Not every file system has them. */
static int open_draft(mt_new_file *file)
{
    g_autofree char *folder = g_path_get_dirname(file->replaced ? file->replaced : file->path);
    g_autofree char *unique = g_uuid_string_random();
    file->draft = g_strconcat(folder, "/.metol-", unique, NULL);
    if (g_file_test("/proc/self/fd", G_FILE_TEST_IS_DIR)) {
        const int nameless = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
        if (nameless >= 0)
            return nameless;
    }
    const int named = open(file->draft, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    file->named = named >= 0;
    return named;
}

static int open_descriptor(mt_new_file *file)
{
    GStatBuf old;
    const gboolean exists = g_stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return open(file->path, O_WRONLY | O_CLOEXEC);
    if (exists && file->overwrite)
        file->replaced = realpath(file->path, NULL);
    const int descriptor = open_draft(file);
    if (descriptor >= 0 && file->replaced)
        fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

mt_new_file *mt_new_file_open(const char *path, gboolean overwrite, GError **error)
{
    g_autoptr(mt_new_file) file = g_new(mt_new_file, 1);
    *file = (mt_new_file){.path = g_strdup(path), .overwrite = overwrite};
    const int descriptor = open_descriptor(file);
    file->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file->stream) {
        mt_set_file_error(error, errno, "write", path);
        return NULL;
    }
    return g_steal_pointer(&file);
}

mt_new_file *mt_new_file_spool(FILE *target, const char *name, GError **error)
{
    g_autofree char *path = NULL;
    const int descriptor = g_file_open_tmp("metol-XXXXXX", &path, error);
    if (descriptor < 0)
        return NULL;
    g_unlink(path);
    mt_new_file *file = g_new(mt_new_file, 1);
    *file =
        (mt_new_file){g_strdup(name), .stream = fdopen(descriptor, "w+b"), .spooled_to = target};
    return file;
}

/* False, with errno, on failure. */
static gboolean unspool(const mt_new_file *file)
{
    char block[1 << 16];
    if (fflush(file->stream) != 0 || fseeko(file->stream, 0, SEEK_SET) != 0)
        return FALSE;
    for (gsize size; (size = fread(block, 1, sizeof block, file->stream)) > 0;)
        if (fwrite(block, 1, size, file->spooled_to) != size)
            return FALSE;
    return !ferror(file->stream) && fflush(file->spooled_to) == 0;
}

FILE *mt_new_file_stream(const mt_new_file *file)
{
    return file->stream;
}

/* Completes the data under the draft's name. False, with errno, on failure. */
static gboolean close_draft(mt_new_file *file)
{
    /* An old file is only given up for data that has reached the disk. */
    if (fflush(file->stream) != 0 || (file->replaced && fsync(fileno(file->stream)) != 0))
        return FALSE;
    if (file->draft && !file->named) {
        g_autofree char *self = g_strdup_printf("/proc/self/fd/%d", fileno(file->stream));
        file->named = linkat(AT_FDCWD, self, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) == 0;
        if (!file->named)
            return FALSE;
    }
    return fclose(g_steal_pointer(&file->stream)) == 0;
}

/* Fails with EEXIST rather than replace a file. Network file systems lack the flag for that. */
static int rename_unless_taken(const char *from, const char *to)
{
    const int status = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
    if (status == 0 || (errno != EINVAL && errno != ENOSYS))
        return status;
    if (g_access(to, F_OK) != 0)
        return g_rename(from, to);
    errno = EEXIST;
    return -1;
}

static char *numbered_name(const char *path, int number)
{
    const char *dot = strrchr(path, '.');
    if (number == 0)
        return g_strdup(path);
    if (!dot || strchr(dot, '/'))
        dot = strchr(path, '\0');
    return g_strdup_printf("%.*s_%02d%s", (int)(dot - path), path, number, dot);
}

static char *name_draft(const mt_new_file *file)
{
    if (file->overwrite)
        return g_rename(file->draft, file->replaced ? file->replaced : file->path) == 0
                   ? g_strdup(file->path)
                   : NULL;
    for (int number = 0;; number++) {
        g_autofree char *name = numbered_name(file->path, number);
        if (rename_unless_taken(file->draft, name) == 0)
            return g_steal_pointer(&name);
        if (errno != EEXIST || file->insists_on_name)
            return NULL;
    }
}

char *mt_new_file_publish(mt_new_file *file, GError **error)
{
    char *name = NULL;
    if (file->spooled_to ? unspool(file) : close_draft(file))
        name = file->draft ? name_draft(file) : g_strdup(file->path);
    if (name)
        file->named = FALSE;
    else
        mt_set_file_error(error, errno, "write", file->path);
    return name;
}

void mt_new_file_insist_on_name(mt_new_file *file)
{
    file->insists_on_name = TRUE;
}

void mt_new_file_free(mt_new_file *file)
{
    if (!file)
        return;
    if (file->stream)
        (void)fclose(file->stream);
    if (file->named)
        g_unlink(file->draft);
    g_free(file->path);
    free(file->replaced);
    g_free(file->draft);
    g_free(file);
}
