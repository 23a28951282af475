/* Reading HEIF's primary picture, through libheif. The host applies the file's crop and turn. */
#include <omp.h>

#include "imageio/libheif.h"
#include "imageio/reader.h"

typedef struct heif_decoding_options heif_decoding_options;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_decoding_options, heif_decoding_options_free)

#define WORKING_SIZE 24 /* that the decoder takes for a pixel, in bytes */

static gboolean check(struct heif_error result, GError **error)
{
    const gboolean is_lacking = result.code == heif_error_Unsupported_feature ||
                                result.code == heif_error_Unsupported_filetype;
    return result.code == heif_error_Ok ||
           (is_lacking ? mt_fail(error, MT_ERROR_UNSUPPORTED, "libheif cannot read it (%s)",
                                 result.message)
                       : mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged HEIF (%s)",
                                 result.message));
}

static void read_colour(const heif_image_handle *handle, mt_picture *picture)
{
    const gsize size = heif_image_handle_get_raw_color_profile_size(handle);
    g_autofree void *icc = g_malloc(size);
    if (size > 0 && !heif_image_handle_get_raw_color_profile(handle, icc).code)
        picture->icc = g_bytes_new(icc, size);
    g_autoptr(heif_color_profile_nclx) codes = NULL;
    if (!heif_image_handle_get_nclx_color_profile(handle, &codes).code)
        picture->cicp = (mt_cicp){codes->color_primaries, codes->transfer_characteristics};
}

static gboolean copy_samples(const heif_image *image, const mt_pixels *pixels, GError **error)
{
    const enum heif_channel all = heif_channel_interleaved;
    int stride;
    const guint8 *rows = heif_image_get_plane_readonly(image, all, &stride);
    if (!rows || heif_image_get_width(image, all) < pixels->width ||
        heif_image_get_height(image, all) < pixels->height)
        return mt_fail(error, MT_ERROR_INPUT, "a HEIF whose picture is not of its stated size");
    const guint32 white = (1U << CLAMP(heif_image_get_bits_per_pixel_range(image, all), 1, 16)) - 1;
    MT_FOR_EACH_ROW (*pixels, y) {
        guint16 *row = mt_pixels_at(pixels, 0, y);
        memcpy(row, rows + (gsize)y * stride, mt_pixels_row_size(pixels));
        for (int i = 0; pixels->type == MT_SAMPLE_U16 && i < pixels->width * pixels->channels; i++)
            row[i] = (MIN(row[i], white) * G_MAXUINT16 + white / 2) / white;
    }
    return TRUE;
}

static gboolean read_heif(GBytes *file, mt_picture *picture, GError **error)
{
    g_autoptr(heif_context) context = mt_heif_context_new();
    g_autoptr(heif_image_handle) handle = NULL;
    heif_context_set_max_decoding_threads(context, omp_get_max_threads());
    if (!check(heif_context_read_from_memory_without_copy(context, g_bytes_get_data(file, NULL),
                                                          g_bytes_get_size(file), NULL),
               error) ||
        !check(heif_context_get_primary_image_handle(context, &handle), error))
        return FALSE;
    const int width = heif_image_handle_get_ispe_width(handle);
    const int height = heif_image_handle_get_ispe_height(handle);
    const gboolean is_deep = heif_image_handle_get_luma_bits_per_pixel(handle) > 8;
    const gboolean has_alpha = heif_image_handle_has_alpha_channel(handle);
    if (!mt_picture_allocate(picture, width, height, has_alpha ? 4 : 3,
                             is_deep ? MT_SAMPLE_U16 : MT_SAMPLE_U8, error))
        return FALSE;
    picture->has_more_pages = heif_context_get_number_of_top_level_images(context) > 1;
    picture->is_premultiplied = heif_image_handle_is_premultiplied_alpha(handle);
    read_colour(handle, picture);
    if (!mt_picture_is_admitted(picture, (double)WORKING_SIZE * width * height))
        return TRUE;

    g_autoptr(heif_decoding_options) options = heif_decoding_options_alloc();
    options->ignore_transformations = TRUE;
    g_autoptr(heif_image) image = NULL;
    return check(heif_decode_image(handle, &image, heif_colorspace_RGB,
                                   mt_heif_layout(is_deep, has_alpha), options),
                 error) &&
           copy_samples(image, &picture->pixels, error);
}

const mt_reader mt_optional_reader = {read_heif};
