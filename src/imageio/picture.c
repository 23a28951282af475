#include "imageio/picture.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/error.h"
#include "common/pixels.h"

static const struct {
    char magic[3];
    gboolean (*read)(FILE *file, mt_picture *picture, GError **error);
} readers[] = {
    {"\xff\xd8", mt_read_jpeg}, {"\x89P", mt_read_png}, {"II", mt_read_tiff},
    {"MM", mt_read_tiff},       {"PF", mt_read_pfm},    {"Pf", mt_read_pfm},
};

static gboolean read_file(FILE *file, mt_picture *picture, GError **error)
{
    char magic[2];
    if (pread(fileno(file), magic, sizeof magic, 0) == sizeof magic)
        for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
            if (memcmp(magic, readers[i].magic, sizeof magic) == 0)
                return readers[i].read(file, picture, error);
    return mt_fail(error, MT_ERROR_INPUT, "not a JPEG, PNG, TIFF or PFM file");
}

gboolean mt_picture_read(const char *path, mt_picture *picture, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return mt_fail_file(error, errno, "read", path);
    const gboolean done = read_file(file, picture, error);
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

gboolean mt_picture_allocate(mt_picture *picture, double width, double height, int channels,
                             mt_sample_type type, GError **error)
{
    if (width < 1 || height < 1 || channels < 1 || channels > 4)
        return mt_fail(error, MT_ERROR_INPUT, "%.0f x %.0f with %d channels is not a picture",
                       width, height, channels);
    return mt_check_size(width, height, error) &&
           mt_pixels_allocate(&picture->pixels, (mt_rect){0, 0, (int)width, (int)height}, channels,
                              type, error);
}
