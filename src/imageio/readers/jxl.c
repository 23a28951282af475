/* Reading JPEG XL, through libjxl. Of an animation, it takes the first frame. */
#include <jxl/decode.h>
#include <jxl/thread_parallel_runner.h>
#include <jxl/version.h>
#include <omp.h>

#include "imageio/reader.h"

typedef void jxl_threads;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(jxl_threads, JxlThreadParallelRunnerDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JxlDecoder, JxlDecoderDestroy)

#define WORKING_SIZE 64 /* that libjxl takes for a pixel, in bytes */
#define LARGEST_BOX (64 << 20)

/* Before 0.9, the calls about profiles took a pixel format too, which they ignored. */
#if JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9
#define OF_DATA NULL, JXL_COLOR_PROFILE_TARGET_DATA
#define OF_ORIGINAL NULL, JXL_COLOR_PROFILE_TARGET_ORIGINAL
#else
#define OF_DATA JXL_COLOR_PROFILE_TARGET_DATA
#define OF_ORIGINAL JXL_COLOR_PROFILE_TARGET_ORIGINAL
#endif

/* The input stays open, or libjxl would print its own words about a file that is cut short. */
static JxlDecoder *decoder_new(GBytes *file, int events)
{
    JxlDecoder *decoder = JxlDecoderCreate(NULL);
    JxlDecoderSubscribeEvents(decoder, events);
    JxlDecoderSetKeepOrientation(decoder, JXL_TRUE);
    JxlDecoderSetInput(decoder, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return decoder;
}

/* ---- Pixels ---- */

/* libjxl cannot give a lossy picture back in an ICC profile, and sRGB might clip it. */
static gboolean widen_space(JxlDecoder *decoder, const JxlBasicInfo *info)
{
    if (info->uses_original_profile ||
        JxlDecoderGetColorAsEncodedProfile(decoder, OF_ORIGINAL, &(JxlColorEncoding){0}) ==
            JXL_DEC_SUCCESS)
        return FALSE;
    const JxlColorEncoding wide = {
        .color_space = info->num_color_channels == 1 ? JXL_COLOR_SPACE_GRAY : JXL_COLOR_SPACE_RGB,
        .white_point = JXL_WHITE_POINT_D65,
        .primaries = JXL_PRIMARIES_2100,
        .transfer_function = JXL_TRANSFER_FUNCTION_LINEAR};
    JxlDecoderSetPreferredColorProfile(decoder, &wide);
    return TRUE;
}

static GBytes *read_profile(const JxlDecoder *decoder)
{
    size_t size = 0;
    JxlDecoderGetICCProfileSize(decoder, OF_DATA, &size);
    g_autofree guint8 *icc = g_malloc(size);
    return size && JxlDecoderGetColorAsICCProfile(decoder, OF_DATA, icc, size) == JXL_DEC_SUCCESS
               ? g_bytes_new(icc, size)
               : NULL;
}

static gboolean decode(JxlDecoder *decoder, const mt_pixels *pixels)
{
    static const JxlDataType types[] = {[MT_SAMPLE_U8] = JXL_TYPE_UINT8,
                                        [MT_SAMPLE_U16] = JXL_TYPE_UINT16,
                                        [MT_SAMPLE_FLOAT] = JXL_TYPE_FLOAT};
    const JxlPixelFormat format = {pixels->channels, types[pixels->type], JXL_NATIVE_ENDIAN};
    return JxlDecoderProcessInput(decoder) == JXL_DEC_NEED_IMAGE_OUT_BUFFER &&
           JxlDecoderSetImageOutBuffer(decoder, &format, pixels->data,
                                       pixels->stride * pixels->height) == JXL_DEC_SUCCESS &&
           JxlDecoderProcessInput(decoder) == JXL_DEC_FULL_IMAGE;
}

static gboolean read_jxl(GBytes *file, mt_picture *picture, GError **error)
{
    static const char damaged[] = "a truncated or damaged JPEG XL";
    g_autoptr(jxl_threads) threads = JxlThreadParallelRunnerCreate(NULL, omp_get_max_threads());
    g_autoptr(JxlDecoder) decoder = decoder_new(file, JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
    JxlDecoderSetParallelRunner(decoder, JxlThreadParallelRunner, threads);
    JxlBasicInfo info;
    if (JxlDecoderProcessInput(decoder) != JXL_DEC_COLOR_ENCODING ||
        JxlDecoderGetBasicInfo(decoder, &info) != JXL_DEC_SUCCESS)
        return mt_fail(error, MT_ERROR_INPUT, damaged);
    const mt_sample_type type =
        widen_space(decoder, &info) || info.exponent_bits_per_sample || info.bits_per_sample > 16
            ? MT_SAMPLE_FLOAT
        : info.bits_per_sample > 8 ? MT_SAMPLE_U16
                                   : MT_SAMPLE_U8;
    if (!mt_picture_allocate(picture, info.xsize, info.ysize,
                             (int)info.num_color_channels + (info.alpha_bits > 0), type, error))
        return FALSE;
    picture->icc = read_profile(decoder);
    picture->orientation = info.orientation;
    picture->overrides_exif = TRUE;
    picture->has_more_pages = info.have_animation;
    picture->is_premultiplied = info.alpha_premultiplied;
    return !mt_picture_is_admitted(picture, (double)WORKING_SIZE * info.xsize * info.ysize) ||
           decode(decoder, &picture->pixels) || mt_fail(error, MT_ERROR_INPUT, damaged);
}

/* ---- Metadata, whose boxes may be compressed ---- */

/* `status` gets the event that ends the box. NULL if that is too large. */
static GBytes *read_box(JxlDecoder *decoder, JxlDecoderStatus *status)
{
    enum {
        STEP = 1 << 16
    };
    g_autoptr(GByteArray) box = g_byte_array_new();
    do {
        g_byte_array_set_size(box, box->len + STEP);
        JxlDecoderSetBoxBuffer(decoder, box->data + box->len - STEP, STEP);
        *status = JxlDecoderProcessInput(decoder);
        g_byte_array_set_size(box, box->len - JxlDecoderReleaseBoxBuffer(decoder));
    } while (*status == JXL_DEC_BOX_NEED_MORE_OUTPUT && box->len < LARGEST_BOX);
    return box->len < LARGEST_BOX ? g_byte_array_free_to_bytes(g_steal_pointer(&box)) : NULL;
}

/* The box begins with the distance to its TIFF structure. */
static GBytes *tiff_in(GBytes *box)
{
    gsize size = 0;
    const guint32 *distance = box ? g_bytes_get_data(box, &size) : NULL;
    if (size < sizeof *distance || GUINT32_FROM_BE(*distance) > size - sizeof *distance)
        return NULL;
    const gsize start = sizeof *distance + GUINT32_FROM_BE(*distance);
    return g_bytes_new_from_bytes(box, start, size - start);
}

static void read_metadata(GBytes *file, GBytes **exif, GBytes **xmp)
{
    g_autoptr(JxlDecoder) decoder = decoder_new(file, JXL_DEC_BOX);
    JxlDecoderSetDecompressBoxes(decoder, JXL_TRUE);
    for (JxlDecoderStatus status = JxlDecoderProcessInput(decoder); status == JXL_DEC_BOX;) {
        JxlBoxType type = "";
        JxlDecoderGetBoxType(decoder, type, JXL_TRUE);
        if (!*exif && memcmp(type, "Exif", sizeof type) == 0) {
            g_autoptr(GBytes) box = read_box(decoder, &status);
            *exif = tiff_in(box);
        } else if (!*xmp && memcmp(type, "xml ", sizeof type) == 0) {
            *xmp = read_box(decoder, &status);
        } else {
            status = JxlDecoderProcessInput(decoder);
        }
    }
}

const mt_reader mt_optional_reader = {read_jxl, read_metadata};
