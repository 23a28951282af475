/* AVIF, through libavif. */
#include <avif/avif.h>
#include <string.h>

#include "imageio/encoder.h"
#include "metol/pixels.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(avifImage, avifImageDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(avifEncoder, avifEncoderDestroy)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(avifRWData, avifRWDataFree)

enum {
    SPEED = 8 /* of 10; slower ones take several times as long for a few percent */
};

/* libavif converts only from RGB. */
static void *spread_grey(const mt_pixels *grey)
{
    const gsize sample = mt_sample_size(grey->type), count = (gsize)grey->width * grey->height;
    const int channels = grey->channels + 2;
    char *rgb = g_malloc_n(count, channels * sample);
    for (gsize i = 0; i < count; i++)
        for (int c = 0; c < channels; c++)
            memcpy(rgb + (i * channels + c) * sample,
                   (const char *)grey->data + (i * grey->channels + c / 3) * sample, sample);
    return rgb;
}

static avifResult convert(avifImage *image, const mt_pixels *pixels)
{
    g_autofree void *spread = pixels->channels < 3 ? spread_grey(pixels) : NULL;
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, image);
    rgb.depth = 8 * mt_sample_size(pixels->type);
    rgb.format = pixels->channels % 2 ? AVIF_RGB_FORMAT_RGB : AVIF_RGB_FORMAT_RGBA;
    rgb.pixels = spread ? spread : pixels->data;
    rgb.rowBytes = rgb.width * avifRGBImagePixelSize(&rgb);
    return avifImageRGBToYUV(image, &rgb);
}

static void describe(avifImage *image, const mt_writer *writer)
{
    image->yuvRange = AVIF_RANGE_FULL;
    const mt_cicp codes = writer->cicp;
    const gboolean is_wide = codes.primaries == MT_CICP_REC2020;
    image->matrixCoefficients = writer->quality == 100 && writer->channels >= 3
                                    ? AVIF_MATRIX_COEFFICIENTS_IDENTITY
                                : is_wide ? AVIF_MATRIX_COEFFICIENTS_BT2020_NCL
                                          : AVIF_MATRIX_COEFFICIENTS_BT601;
    if (codes.primaries) {
        image->colorPrimaries = codes.primaries;
        image->transferCharacteristics = codes.transfer;
    }
    if (writer->icc && !mt_cicp_is_hdr(codes)) /* a profile would take precedence */
        avifImageSetProfileICC(image, MT_DATA_AND_SIZE(writer->icc));
    if (writer->blocks.exif)
        avifImageSetMetadataExif(image, MT_DATA_AND_SIZE(writer->blocks.exif));
    if (writer->blocks.xmp)
        avifImageSetMetadataXMP(image, MT_DATA_AND_SIZE(writer->blocks.xmp));
}

/* Only all of the colour is lossless. */
static avifPixelFormat layout_of(const mt_writer *writer)
{
    if (writer->channels < 3)
        return AVIF_PIXEL_FORMAT_YUV400;
    if (writer->chroma == MT_CHROMA_444 || writer->quality == 100)
        return AVIF_PIXEL_FORMAT_YUV444;
    return writer->chroma == MT_CHROMA_422 ? AVIF_PIXEL_FORMAT_YUV422 : AVIF_PIXEL_FORMAT_YUV420;
}

static gboolean write_all(mt_writer *writer, const mt_pixels *pixels, GError **error)
{
    g_autoptr(avifImage) image =
        avifImageCreate(pixels->width, pixels->height, writer->bits, layout_of(writer));
    g_autoptr(avifEncoder) encoder = avifEncoderCreate();
    g_auto(avifRWData) file = AVIF_DATA_EMPTY;
    describe(image, writer);
    encoder->speed = SPEED;
    encoder->autoTiling = AVIF_TRUE;
    encoder->maxThreads = CLAMP(writer->threads, 2, 64); /* libaom's bytes differ on one thread */
    encoder->minQuantizer = encoder->maxQuantizer =
        ((100 - writer->quality) * AVIF_QUANTIZER_WORST_QUALITY + 50) / 100;

    avifResult result = convert(image, pixels);
    if (result == AVIF_RESULT_OK)
        result = avifEncoderWrite(encoder, image, &file);
    return result == AVIF_RESULT_OK ? mt_writer_put(writer, file.data, file.size, error)
                                    : mt_writer_fail(writer, avifResultToString(result), error);
}

const mt_encoder mt_optional_encoder = {.write_all = write_all, .memory = 80};
