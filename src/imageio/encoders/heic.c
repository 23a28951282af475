/* HEIF with HEVC, through libheif. Chroma is halved both ways, which is all that phones decode,
 * unless the picture is to be lossless. */
#include "imageio/encoder.h"
#include "imageio/libheif.h"
#include "metol/pixels.h"

typedef struct heif_encoder heif_encoder;
typedef struct heif_encoding_options heif_encoding_options;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_encoder, heif_encoder_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(heif_encoding_options, heif_encoding_options_free)

static gboolean check(const mt_writer *writer, struct heif_error result, GError **error)
{
    return result.code == heif_error_Ok || mt_writer_fail(writer, result.message, error);
}

/* libheif takes RGB, with as many bits in a word as the file keeps. */
static void fill(heif_image *image, const mt_pixels *pixels, int bits)
{
    int stride;
    guint8 *rows = heif_image_get_plane(image, heif_channel_interleaved, &stride);
    const int channels = pixels->channels % 2 ? 3 : 4;
    const guint32 white = (1U << bits) - 1;
    MT_FOR_EACH_ROW (*pixels, y)
        for (int x = 0; x < pixels->width; x++) {
            const guint8 *bytes = mt_pixels_at(pixels, x, y);
            const guint16 *words = mt_pixels_at(pixels, x, y);
            void *row = rows + (gsize)y * stride;
            for (int c = 0; c < channels; c++) {
                const int from = pixels->channels < 3 ? c / 3 : c;
                if (bits == 8)
                    ((guint8 *)row)[x * channels + c] = bytes[from];
                else
                    ((guint16 *)row)[x * channels + c] =
                        (words[from] * white + G_MAXUINT16 / 2) / G_MAXUINT16;
            }
        }
}

static void describe(heif_image *image, heif_color_profile_nclx *codes, const mt_writer *writer)
{
    codes->full_range_flag = TRUE;
    codes->color_primaries =
        writer->cicp.primaries ? writer->cicp.primaries : heif_color_primaries_unspecified;
    codes->transfer_characteristics =
        writer->cicp.transfer ? writer->cicp.transfer : heif_transfer_characteristic_unspecified;
    codes->matrix_coefficients =
        writer->quality == 100 ? heif_matrix_coefficients_RGB_GBR
        : writer->cicp.primaries == MT_CICP_REC2020
            ? heif_matrix_coefficients_ITU_R_BT_2020_2_non_constant_luminance
            : heif_matrix_coefficients_ITU_R_BT_601_6;
    heif_image_set_nclx_color_profile(image, codes);
    if (writer->icc && !writer->cicp.primaries) /* a profile would take precedence */
        heif_image_set_raw_color_profile(image, "prof", MT_DATA_AND_SIZE(writer->icc));
}

static void configure(heif_encoder *encoder, const mt_writer *writer)
{
    g_autofree char *threads = g_strdup_printf("%d", writer->threads);
    heif_encoder_set_lossless(encoder, writer->quality == 100);
    /* From 80 on, x265's files are larger than lossless ones. */
    heif_encoder_set_lossy_quality(encoder, writer->quality * 3 / 4);
    heif_encoder_set_parameter(encoder, "chroma", writer->quality == 100 ? "444" : "420");
    heif_encoder_set_parameter(encoder, "preset", "faster");
    heif_encoder_set_parameter(encoder, "x265:pools", threads);
    heif_encoder_set_parameter(encoder, "x265:info", "0"); /* which would name those threads */
}

static struct heif_error put(heif_context *context G_GNUC_UNUSED, const void *data, size_t size,
                             void *file)
{
    const gboolean done = fwrite(data, 1, size, file) == size;
    return (struct heif_error){done ? heif_error_Ok : heif_error_Encoding_error, .message = ""};
}

static gboolean add_metadata(heif_context *context, const heif_image_handle *handle,
                             const mt_writer *writer, GError **error)
{
    GBytes *exif = writer->blocks.exif, *xmp = writer->blocks.xmp;
    return (!exif ||
            check(writer,
                  heif_context_add_exif_metadata(context, handle, g_bytes_get_data(exif, NULL),
                                                 (int)g_bytes_get_size(exif)),
                  error)) &&
           (!xmp ||
            check(writer,
                  heif_context_add_XMP_metadata(context, handle, g_bytes_get_data(xmp, NULL),
                                                (int)g_bytes_get_size(xmp)),
                  error));
}

static gboolean write_all(mt_writer *writer, const mt_pixels *pixels, GError **error)
{
    g_autoptr(heif_context) context = mt_heif_context_new();
    g_autoptr(heif_encoder) encoder = NULL;
    if (heif_context_get_encoder_for_format(context, heif_compression_HEVC, &encoder).code)
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "libheif has no encoder for HEVC installed");
    g_autoptr(heif_image) image = NULL;
    const enum heif_chroma layout = mt_heif_layout(writer->bits > 8, pixels->channels % 2 == 0);
    if (!check(
            writer,
            heif_image_create(pixels->width, pixels->height, heif_colorspace_RGB, layout, &image),
            error) ||
        !check(writer,
               heif_image_add_plane(image, heif_channel_interleaved, pixels->width, pixels->height,
                                    writer->bits),
               error))
        return FALSE;
    fill(image, pixels, writer->bits);
    g_autoptr(heif_color_profile_nclx) codes = heif_nclx_color_profile_alloc();
    describe(image, codes, writer);
    configure(encoder, writer);

    g_autoptr(heif_encoding_options) options = heif_encoding_options_alloc();
    options->output_nclx_profile = codes;
    options->save_two_colr_boxes_when_ICC_and_nclx_available = TRUE;
    options->macOS_compatibility_workaround_no_nclx_profile = FALSE;
    g_autoptr(heif_image_handle) handle = NULL;
    return check(writer, heif_context_encode_image(context, image, encoder, options, &handle),
                 error) &&
           add_metadata(context, handle, writer, error) &&
           check(writer, heif_context_write(context, &(struct heif_writer){1, put}, writer->file),
                 error);
}

const mt_encoder mt_optional_encoder = {.write_all = write_all, .memory = 80};
