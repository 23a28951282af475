/* Portable pixmap: a text header, then rows of samples with the high byte first. */
#include "imageio/format.h"

#include <string.h>

#include "metol/pixels.h"

static gboolean begin(mt_writer *writer, GError **error)
{
    return fprintf(writer->file, "P%c\n%d %d\n%d\n", writer->channels == 1 ? '5' : '6',
                   writer->width, writer->height, (1 << writer->bits) - 1) > 0 ||
           mt_writer_fail(writer, NULL, error);
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    const gsize size = mt_pixels_row_size(band);
    g_autofree guint16 *row = g_malloc(size);
    MT_FOR_EACH_ROW (*band, y) {
        memcpy(row, mt_pixels_at(band, 0, y), size);
        for (gsize i = 0; band->type == MT_SAMPLE_U16 && i < size / sizeof *row; i++)
            row[i] = GUINT16_TO_BE(row[i]);
        if (!mt_writer_put(writer, row, size, error))
            return FALSE;
    }
    return TRUE;
}

const mt_encoder mt_encoder_ppm = {0, begin, write_band};
