#include "imageio/strips.h"

#include "imageio/rows.h"
#include "metol/pixels.h"
#include "metol/rect.h"

enum {
    STRIP_SIZE = 256 << 10, /* enough that a compressor's start costs nothing */
    MOST_AT_ONCE = 128,     /* packed and not yet stored */
};

int mt_strip_height(const mt_writer *writer)
{
    const int row_size = writer->width * writer->channels * (int)mt_sample_size(writer->type);
    const int block = mt_chroma_halves_rows(writer->chroma) ? 16 : 8;
    return block * (STRIP_SIZE / block / row_size + 1);
}

static mt_rect strip_at(const mt_writer *writer, int y)
{
    const int height = mt_strip_height(writer), top = y - y % height;
    return (mt_rect){0, top, writer->width, MIN(height, writer->height - top)};
}

static gboolean write_whole(const mt_strips *strips, mt_writer *writer, const mt_pixels *whole,
                            int count, GError **error)
{
    GBytes *packed[MOST_AT_ONCE];
#pragma omp taskloop grainsize(1) shared(packed)
    for (size_t i = 0; i < (size_t)count; i++)
        packed[i] = strips->pack(writer, &whole[i]);

    gboolean done = TRUE;
    for (int i = 0; i < count; i++) {
        done = done && (packed[i] ? strips->store(writer, &whole[i], packed[i], error)
                                  : mt_writer_fail(writer, "there is no memory", error));
        g_clear_pointer(&packed[i], g_bytes_unref);
    }
    return done;
}

/* Copies what the band has of the strip at row `y`. */
static gboolean gather(mt_pixels *begun, const mt_writer *writer, const mt_pixels *band, int y,
                       GError **error)
{
    const mt_rect strip = strip_at(writer, y);
    if (!begun->data && !mt_pixels_allocate(begun, strip, band->channels, band->type, error))
        return FALSE;
    begun->y = strip.y;
    begun->height = strip.height;
    const mt_pixels part = mt_pixels_crop(band, mt_rect_intersect(strip, mt_pixels_rect(band)));
    mt_copy_rows(&part, begun);
    return TRUE;
}

gboolean mt_strips_write(mt_strips *strips, mt_writer *writer, const mt_pixels *band,
                         GError **error)
{
    const int end = band->y + band->height;
    mt_pixels whole[MOST_AT_ONCE];
    int count = 0, y = band->y;
    while (y < end) {
        const mt_rect strip = strip_at(writer, y);
        if (strip.y + strip.height > end)
            break;
        if (strip.y < y && !gather(&strips->begun, writer, band, y, error))
            return FALSE;
        whole[count++] = strip.y < y ? strips->begun : mt_pixels_crop(band, strip);
        y = strip.y + strip.height;
        if (count == MOST_AT_ONCE) {
            if (!write_whole(strips, writer, whole, count, error))
                return FALSE;
            count = 0;
        }
    }
    return write_whole(strips, writer, whole, count, error) &&
           (y == end || gather(&strips->begun, writer, band, y, error));
}

void mt_strips_clear(mt_strips *strips)
{
    g_free(strips->begun.data);
}
