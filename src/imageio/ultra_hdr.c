/* The gains are measured against the base as it decodes, so its own losses are not magnified. */
#include "imageio/ultra_hdr.h"

#include <jpeglib.h>
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>

#include "imageio/format.h"
#include "kernels/maths.h"
#include "metol/pixels.h"

struct mt_ultra_hdr {
    struct jpeg_decompress_struct decoder; /* of the base; first, so that it leads to the rest */
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    GBytes *base;
    const mt_writer *whole;
    mt_gain_range range;
    float light[256]; /* of each of the base's values, with the offset */
    mt_writer writer; /* of the map, into memory */
    char *bytes;
    gsize size;
};

static void escape(j_common_ptr decoder)
{
    longjmp(((mt_ultra_hdr *)decoder)->escape, 1);
}

static gboolean start_base(mt_ultra_hdr *map)
{
    map->decoder.err = jpeg_std_error(&map->errors);
    map->errors.error_exit = escape;
    if (setjmp(map->escape))
        return FALSE;
    jpeg_create_decompress(&map->decoder);
    jpeg_mem_src(&map->decoder, MT_DATA_AND_SIZE(map->base));
    jpeg_read_header(&map->decoder, TRUE);
    return jpeg_start_decompress(&map->decoder);
}

static gboolean read_base(mt_ultra_hdr *map, const mt_pixels *rows)
{
    if (setjmp(map->escape))
        return FALSE;
    MT_FOR_EACH_ROW (*rows, y)
        jpeg_read_scanlines(&map->decoder, &(JSAMPROW){mt_pixels_at(rows, 0, y)}, 1);
    return TRUE;
}

/* A saturated colour's weak channels gain more than white does, or lose. A quarter of the range
 * lies below zero, so that no gain at all is the whole number 51. */
static mt_gain_range range_for(double peak)
{
    const double most = log2(peak) + 1;
    return (mt_gain_range){
        .least = -most / 4, .most = most, .headroom = log2(peak), .offset = 1.0 / 256};
}

mt_ultra_hdr *mt_ultra_hdr_new(GBytes *base, const mt_writer *writer, double peak, GError **error)
{
    g_autoptr(mt_ultra_hdr) map = g_new0(mt_ultra_hdr, 1);
    map->base = g_bytes_ref(base);
    map->whole = writer;
    map->range = range_for(peak);
    for (int i = 0; i < 256; i++) {
        const double value = i / 255.0;
        map->light[i] =
            (float)((value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)) +
                    map->range.offset);
    }
    map->writer = *writer;
    /* At the usual quality, this keeps the HDR picture within 2 % of its render. */
    map->writer.quality = MIN(writer->quality + 3, 100);
    map->writer.chroma = MT_CHROMA_444;
    map->writer.icc = NULL;
    map->writer.blocks = (mt_blocks){0};
    map->writer.state = g_malloc0(mt_encoder_jpeg.state_size);
    map->writer.file = open_memstream(&map->bytes, &map->size);
    if (!map->writer.file || !start_base(map)) {
        mt_set_error(error, MT_ERROR_LIMIT, "there is no memory for a gain map");
        return NULL;
    }
    return mt_encoder_jpeg.begin(&map->writer, error) ? g_steal_pointer(&map) : NULL;
}

/* In place of the base's samples. */
static void measure_row(const mt_ultra_hdr *map, const float *hdr, guint8 *samples, int count)
{
    const float offset = (float)map->range.offset, least = (float)map->range.least;
    const float steps = (float)(255 / (map->range.most - map->range.least));
    for (int i = 0; i < count; i++) {
        const float stops =
            mt_log2((mt_clamp(hdr[i], 0, 0x1p16f) + offset) / map->light[samples[i]]);
        samples[i] = (guint8)(mt_clamp((stops - least) * steps, 0, 255) + 0.5f);
    }
}

gboolean mt_ultra_hdr_add(const mt_pixels *band, void *data, GError **error)
{
    mt_ultra_hdr *map = data;
    mt_pixels rows;
    if (!mt_pixels_allocate(&rows, mt_pixels_rect(band), 3, MT_SAMPLE_U8, error))
        return FALSE;
    g_autofree void *owned G_GNUC_UNUSED = rows.data;
    if (!read_base(map, &rows))
        return mt_fail(error, MT_ERROR_LIMIT, "there is no memory for a gain map");
#pragma omp taskloop grainsize(8) shared(rows)
    for (size_t i = 0; i < (size_t)rows.height; i++)
        measure_row(map, mt_pixels_at(band, 0, rows.y + (int)i),
                    mt_pixels_at(&rows, 0, rows.y + (int)i), 3 * rows.width);
    return mt_encoder_jpeg.write(&map->writer, &rows, error);
}

gboolean mt_ultra_hdr_finish(mt_ultra_hdr *map, GError **error)
{
    if (fflush(map->writer.file) != 0)
        return mt_writer_fail(&map->writer, NULL, error);
    g_autoptr(GBytes) jpeg = g_bytes_new_static(map->bytes, map->size);
    return mt_ultra_hdr_join(map->whole, map->base, jpeg, &map->range, error);
}

void mt_ultra_hdr_free(mt_ultra_hdr *map)
{
    mt_encoder_jpeg.clear(&map->writer);
    g_free(map->writer.state);
    if (map->writer.file)
        (void)fclose(map->writer.file);
    free(map->bytes);
    jpeg_destroy_decompress(&map->decoder);
    g_bytes_unref(map->base);
    g_free(map);
}
