/* WebP, through libwebp. */
#include <webp/encode.h>
#include <webp/mux.h>

#include "imageio/encoder.h"
#include "metol/pixels.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPMemoryWriter, WebPMemoryWriterClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPData, WebPDataClear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPMux, WebPMuxDelete)

/* WebP has no grey. */
static void fill(const WebPPicture *picture, const mt_pixels *pixels)
{
    const int step = pixels->channels < 3 ? 0 : 1;
    MT_FOR_EACH_ROW (*pixels, y)
        for (int x = 0; x < pixels->width; x++) {
            const guint8 *p = mt_pixels_at(pixels, x, y);
            const guint32 alpha = pixels->channels % 2 ? 255 : p[pixels->channels - 1];
            picture->argb[(gsize)y * picture->argb_stride + x] =
                alpha << 24 | p[0] << 16 | p[step] << 8 | p[2 * step];
        }
}

static gboolean compress(const mt_writer *writer, const mt_pixels *pixels, WebPMemoryWriter *output)
{
    WebPConfig config;
    g_auto(WebPPicture) picture = {.use_argb = TRUE,
                                   .width = pixels->width,
                                   .height = pixels->height,
                                   .writer = WebPMemoryWrite,
                                   .custom_ptr = output};
    if (!WebPConfigPreset(&config, WEBP_PRESET_PHOTO, (float)writer->quality) ||
        (writer->quality == 100 && !WebPConfigLosslessPreset(&config, 2)) ||
        !WebPPictureAlloc(&picture))
        return FALSE;
    config.exact = config.lossless; /* also under transparent pixels */
    config.thread_level = writer->threads > 1;
    fill(&picture, pixels);
    return WebPEncode(&config, &picture);
}

static gboolean add_chunk(WebPMux *mux, const char *name, GBytes *block)
{
    return !block ||
           WebPMuxSetChunk(mux, name, &(WebPData){MT_DATA_AND_SIZE(block)}, FALSE) == WEBP_MUX_OK;
}

static gboolean write_all(mt_writer *writer, const mt_pixels *pixels, GError **error)
{
    g_auto(WebPMemoryWriter) image = {0};
    g_auto(WebPData) file = {0};
    g_autoptr(WebPMux) mux = WebPMuxNew();
    if (!mux || !compress(writer, pixels, &image) ||
        WebPMuxSetImage(mux, &(WebPData){image.mem, image.size}, FALSE) != WEBP_MUX_OK ||
        !add_chunk(mux, "ICCP", pixels->channels < 3 ? NULL : writer->icc) ||
        !add_chunk(mux, "EXIF", writer->blocks.exif) ||
        !add_chunk(mux, "XMP ", writer->blocks.xmp) || WebPMuxAssemble(mux, &file) != WEBP_MUX_OK)
        return mt_writer_fail(writer, "the picture is too large for libwebp", error);
    return mt_writer_put(writer, file.bytes, file.size, error);
}

const mt_encoder mt_optional_encoder = {.write_all = write_all, .memory = 32};
