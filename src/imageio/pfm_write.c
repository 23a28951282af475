/* Portable float map: a text header, then rows of floats from the bottom up. */
#include "imageio/format.h"

#include "metol/pixels.h"

typedef struct {
    off_t header_size;
} pfm_state;

static gboolean begin(mt_writer *writer, GError **error)
{
    pfm_state *state = writer->state;
    state->header_size =
        fprintf(writer->file, "P%c\n%d %d\n%s\n", writer->channels == 1 ? 'f' : 'F', writer->width,
                writer->height, G_BYTE_ORDER == G_LITTLE_ENDIAN ? "-1.0" : "1.0");
    return state->header_size > 0 || mt_writer_fail(writer, NULL, error);
}

static gboolean write_band(mt_writer *writer, const mt_pixels *band, GError **error)
{
    const pfm_state *state = writer->state;
    const gsize row_size = mt_pixels_row_size(band);
    const int end = band->y + band->height;
    if (fseeko(writer->file, state->header_size + (off_t)row_size * (writer->height - end),
               SEEK_SET))
        return mt_writer_fail(writer, NULL, error);
    for (int y = end - 1; y >= band->y; y--)
        if (fwrite(mt_pixels_at(band, 0, y), row_size, 1, writer->file) != 1)
            return mt_writer_fail(writer, NULL, error);
    return TRUE;
}

const mt_encoder mt_encoder_pfm = {sizeof(pfm_state), begin, write_band};
