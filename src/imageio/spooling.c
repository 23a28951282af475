/* Photos that are not in a file. The decoders take paths, so the bytes go into a nameless one. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "common/context.h"
#include "imageio/photo.h"
#include "metol/error.h"
#include "metol/photo.h"

#define LONGEST_STREAM (16.0 * MT_MAX_PIXELS) /* the largest picture, as four floats a pixel */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* In memory, unless there is a budget for that. */
static FILE *open_spool(const mt_context *context, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "metol-XXXXXX", NULL);
    const int descriptor =
        context->memory ? mkostemp(path, O_CLOEXEC) : memfd_create("photo", MFD_CLOEXEC);
    if (descriptor >= 0 && context->memory)
        g_unlink(path);
    FILE *spool = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!spool)
        mt_set_file_error(error, errno, "keep a copy of", name);
    return spool;
}

static gboolean put(FILE *spool, const void *data, gsize size, const char *name, GError **error)
{
    return ((size == 0 || fwrite(data, size, 1, spool) == 1) && fflush(spool) == 0) ||
           mt_fail_file(error, errno, "keep a copy of", name);
}

static mt_photo *open_spooled(mt_context *context, FILE *spool, const char *name, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fileno(spool));
    mt_photo *photo = mt_photo_open_as(context, path, name, error);
    if (!photo && error) {
        GString *message = g_string_new((*error)->message);
        g_string_replace(message, path, name, 1);
        g_free((*error)->message);
        (*error)->message = g_string_free(message, FALSE);
    }
    return photo;
}

mt_photo *mt_photo_open_bytes(mt_context *context, GBytes *contents, const char *name,
                              GError **error)
{
    g_autoptr(FILE) spool = open_spool(context, name, error);
    return spool && put(spool, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), name,
                        error)
               ? open_spooled(context, spool, name, error)
               : NULL;
}

static gboolean copy_stream(FILE *stream, FILE *spool, const char *name, GError **error)
{
    char block[1 << 16];
    for (double total = 0; !feof(stream);) {
        const gsize size = fread(block, 1, sizeof block, stream);
        if (ferror(stream))
            return mt_fail_file(error, errno, "read", name);
        total += (double)size;
        if (total > LONGEST_STREAM)
            return mt_fail(error, MT_ERROR_LIMIT, "'%s' is too large", name);
        if (!put(spool, block, size, name, error))
            return FALSE;
    }
    return TRUE;
}

mt_photo *mt_photo_open_stream(mt_context *context, FILE *stream, const char *name, GError **error)
{
    g_autoptr(FILE) spool = open_spool(context, name, error);
    return spool && copy_stream(stream, spool, name, error)
               ? open_spooled(context, spool, name, error)
               : NULL;
}
