#include "imageio/picture.h"

#include <errno.h>
#include <string.h>

#include "imageio/optional_readers.h"

mt_picture_reader mt_picture_reader_for(const char *path)
{
    static const struct {
        char magic[5];
        gsize length;
        mt_picture_reader read;
    } readers[] = {
        {"\xff\xd8\xff", 3, mt_read_jpeg},
        {"\x89PNG", 4, mt_read_png},
        {"II*\0", 4, mt_read_tiff},
        {"MM\0*", 4, mt_read_tiff},
        {"II+\0", 4, mt_read_tiff},
        {"MM\0+", 4, mt_read_tiff},
        {"PF", 2, mt_read_pfm},
        {"Pf", 2, mt_read_pfm},
    };
    char magic[MT_MAGIC_SIZE] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    const gsize length = fread(magic, 1, sizeof magic, file);
    (void)fclose(file);
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
        if (length >= 4 && memcmp(magic, readers[i].magic, readers[i].length) == 0)
            return readers[i].read;
    return mt_is_optional_format(magic) ? mt_read_optional : NULL;
}

gboolean mt_picture_read(const char *path, mt_picture *picture, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return mt_fail_file(error, errno, "read", path);
    picture->path = path;
    const mt_picture_reader reader = mt_picture_reader_for(path);
    const gboolean done =
        reader ? reader(file, picture, error)
               : mt_fail(error, MT_ERROR_INPUT, "not a picture in a format that Metol reads");
    (void)fclose(file);
    if (!done)
        g_prefix_error(error, "'%s': ", path);
    return done;
}

void mt_picture_clear(mt_picture *picture)
{
    g_clear_pointer(&picture->pixels.data, g_free);
    g_clear_pointer(&picture->icc, g_bytes_unref);
}

gboolean mt_is_picture_file(const char *path)
{
    return mt_picture_reader_for(path) != NULL;
}

gboolean mt_picture_read_pixels(const char *path, mt_pixels *pixels, GError **error)
{
    g_auto(mt_picture) picture = {0};
    if (!mt_picture_read(path, &picture, error))
        return FALSE;
    *pixels = picture.pixels;
    picture.pixels.data = NULL;
    return TRUE;
}
