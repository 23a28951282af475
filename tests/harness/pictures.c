#include "pictures.h"

#include <string.h>

#include "common/new_file.h"
#include "imageio/format.h"
#include "kernels/host.h"
#include "metol/pixels.h"

double picture_value(const mt_pixels *pixels, int x, int y, int channel)
{
    const void *pixel = mt_pixels_at(pixels, x, y);
    const int c = pixels->channels < 3 ? 0 : channel;
    if (pixels->type == MT_SAMPLE_U8)
        return ((const guint8 *)pixel)[c] / 255.0;
    if (pixels->type == MT_SAMPLE_U16)
        return ((const guint16 *)pixel)[c] / 65535.0;
    return mt_finite(((const float *)pixel)[c]);
}

gboolean picture_quantise(const mt_pixels *from, mt_picture *to, GError **error)
{
    if (!mt_picture_allocate(to, from->width, from->height, 3, MT_SAMPLE_U8, error))
        return FALSE;
    guint8 *sample = to->pixels.data;
    MT_FOR_EACH_ROW (*from, y)
        for (int i = 0; i < 3 * from->width; i++)
            *sample++ =
                (guint8)mt_quantise((float)picture_value(from, from->x + i / 3, y, i % 3), 255);
    return TRUE;
}

gint64 picture_count_differences(const mt_pixels *a, const mt_pixels *b)
{
    if (a->width != b->width || a->height != b->height ||
        mt_pixels_row_size(a) != mt_pixels_row_size(b))
        return (gint64)a->width * a->height;
    const gsize size = a->channels * mt_sample_size(a->type);
    gint64 count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += memcmp(mt_pixels_at(a, a->x + x, a->y + y),
                            mt_pixels_at(b, b->x + x, b->y + y), size) != 0;
    return count;
}

gboolean picture_write(const mt_pixels *pixels, const char *path, GError **error)
{
    const mt_export_options options = {.bits = 8 * (int)mt_sample_size(pixels->type)};
    const mt_format *format = mt_format_for(path, &options, error);
    g_autoptr(mt_new_file) file = format ? mt_new_file_open(path, TRUE, error) : NULL;
    if (!file)
        return FALSE;
    g_autofree void *state = g_malloc0(format->encoder->state_size);
    mt_writer writer = {mt_new_file_stream(file),
                        path,
                        pixels->width,
                        pixels->height,
                        pixels->channels,
                        pixels->type,
                        options.bits,
                        .quality = 95,
                        .resolution = MT_DOTS_PER_INCH,
                        .state = state};
    const gboolean encoded = format->encoder->begin(&writer, error) &&
                             format->encoder->write(&writer, pixels, error) &&
                             (!format->encoder->finish || format->encoder->finish(&writer, error));
    if (format->encoder->clear)
        format->encoder->clear(&writer);
    g_autofree char *name = encoded ? mt_new_file_publish(file, error) : NULL;
    return name != NULL;
}
