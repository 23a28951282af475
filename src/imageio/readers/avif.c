/* Reading AVIF, through libavif. The host applies the file's crop and turn. */
#include <avif/avif.h>
#include <omp.h>

#include "imageio/reader.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(avifDecoder, avifDecoderDestroy)

#define WORKING_SIZE 20 /* that the decoder takes for a pixel, in bytes */

static gboolean check(avifResult result, GError **error)
{
    return result == AVIF_RESULT_OK ||
           mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged AVIF (%s)",
                   avifResultToString(result));
}

static gboolean convert(const avifImage *image, const mt_pixels *pixels, GError **error)
{
    if (image->width != (guint)pixels->width || image->height != (guint)pixels->height)
        return mt_fail(error, MT_ERROR_INPUT, "an AVIF whose picture is not of its stated size");
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, image);
    rgb.depth = 8 * mt_sample_size(pixels->type);
    rgb.format = pixels->channels == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
    rgb.pixels = pixels->data;
    rgb.rowBytes = pixels->stride;
    return check(avifImageYUVToRGB(image, &rgb), error);
}

static gboolean read_avif(GBytes *file, mt_picture *picture, GError **error)
{
    g_autoptr(avifDecoder) decoder = avifDecoderCreate();
    decoder->maxThreads = omp_get_max_threads();
    decoder->strictFlags = AVIF_STRICT_DISABLED; /* early encoders left out required boxes */
    decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
    avifDecoderSetIOMemory(decoder, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    if (!check(avifDecoderParse(decoder), error))
        return FALSE;
    const avifImage *image = decoder->image;
    if (!mt_picture_allocate(picture, image->width, image->height, decoder->alphaPresent ? 4 : 3,
                             image->depth > 8 ? MT_SAMPLE_U16 : MT_SAMPLE_U8, error))
        return FALSE;
    picture->has_more_pages = decoder->imageCount > 1;
    picture->icc = image->icc.size ? g_bytes_new(image->icc.data, image->icc.size) : NULL;
    picture->cicp = (mt_cicp){image->colorPrimaries, image->transferCharacteristics};
    return !mt_picture_is_admitted(picture, (double)WORKING_SIZE * image->width * image->height) ||
           (check(avifDecoderNextImage(decoder), error) &&
            convert(decoder->image, &picture->pixels, error));
}

const mt_reader mt_optional_reader = {read_avif};
