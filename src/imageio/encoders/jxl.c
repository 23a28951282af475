/* JPEG XL, through libjxl. */
#include <jxl/encode.h>
#include <jxl/thread_parallel_runner.h>

#include "imageio/encoder.h"
#include "metol/pixels.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(JxlEncoder, JxlEncoderDestroy)

enum {
    EFFORT = 4 /* of 9; the next takes several times as long */
};

/* The scale of libjxl's own tool, on which a quality looks about like JPEG's. */
static float distance_of(int quality)
{
    const float q = (float)quality;
    return quality >= 30 ? 0.1f + (100 - q) * 0.09f : 25 - q * (25 - 6.4f) / 30;
}

/* libjxl's calls return 0 for success. Its names for primaries and curves are H.273's code points,
 * but for P3, whose white it keeps apart. */
static gboolean describe_colours(JxlEncoder *encoder, const mt_writer *writer)
{
    if (!writer->is_srgb && !mt_cicp_is_hdr(writer->cicp))
        return !JxlEncoderSetICCProfile(encoder, MT_DATA_AND_SIZE(writer->icc));
    JxlColorEncoding space;
    JxlColorEncodingSetToSRGB(&space, writer->channels < 3);
    space.primaries = writer->cicp.primaries == MT_CICP_P3 ? JXL_PRIMARIES_P3
                                                           : (JxlPrimaries)writer->cicp.primaries;
    space.transfer_function = (JxlTransferFunction)writer->cicp.transfer;
    return !JxlEncoderSetColorEncoding(encoder, &space);
}

static gboolean describe(JxlEncoder *encoder, const mt_writer *writer)
{
    JxlBasicInfo info;
    JxlEncoderInitBasicInfo(&info);
    info.xsize = writer->width;
    info.ysize = writer->height;
    info.bits_per_sample = writer->bits;
    info.exponent_bits_per_sample = writer->type == MT_SAMPLE_FLOAT ? 8 : writer->is_half ? 5 : 0;
    info.num_color_channels = writer->channels < 3 ? 1 : 3;
    info.uses_original_profile = writer->quality == 100;
    if (writer->channels % 2 == 0) {
        info.num_extra_channels = 1;
        info.alpha_bits = info.bits_per_sample;
        info.alpha_exponent_bits = info.exponent_bits_per_sample;
    }
    if (mt_cicp_is_hdr(writer->cicp)) /* the light of the highest value, in cd/m² */
        info.intensity_target = writer->cicp.transfer == MT_CICP_PQ ? 10000 : 1000;
    return !JxlEncoderSetBasicInfo(encoder, &info) &&
           !JxlEncoderSetCodestreamLevel(encoder, JxlEncoderGetRequiredCodestreamLevel(encoder)) &&
           describe_colours(encoder, writer);
}

static gboolean add_boxes(JxlEncoder *encoder, const mt_blocks *blocks)
{
    static const guint8 offset_of_tiff[4] = {0};
    g_autoptr(GByteArray) exif = g_byte_array_new();
    g_byte_array_append(exif, offset_of_tiff, sizeof offset_of_tiff);
    if (blocks->exif)
        g_byte_array_append(exif, MT_DATA_AND_SIZE(blocks->exif));
    return !JxlEncoderUseBoxes(encoder) &&
           !(blocks->exif && JxlEncoderAddBox(encoder, "Exif", exif->data, exif->len, FALSE)) &&
           !(blocks->xmp &&
             JxlEncoderAddBox(encoder, "xml ", MT_DATA_AND_SIZE(blocks->xmp), FALSE));
}

static gboolean add_frame(JxlEncoder *encoder, const mt_writer *writer, const mt_pixels *pixels)
{
    const int quality = writer->quality;
    static const JxlDataType types[] = {[MT_SAMPLE_U8] = JXL_TYPE_UINT8,
                                        [MT_SAMPLE_U16] = JXL_TYPE_UINT16,
                                        [MT_SAMPLE_FLOAT] = JXL_TYPE_FLOAT};
    const JxlPixelFormat format = {pixels->channels,
                                   writer->is_half ? JXL_TYPE_FLOAT16 : types[pixels->type],
                                   JXL_NATIVE_ENDIAN};
    JxlEncoderFrameSettings *settings = JxlEncoderFrameSettingsCreate(encoder, NULL);
    return !JxlEncoderFrameSettingsSetOption(settings, JXL_ENC_FRAME_SETTING_EFFORT, EFFORT) &&
           !(quality == 100 ? JxlEncoderSetFrameLossless(settings, TRUE)
                            : JxlEncoderSetFrameDistance(settings, distance_of(quality))) &&
           !JxlEncoderAddImageFrame(settings, &format, pixels->data,
                                    pixels->stride * pixels->height);
}

static gboolean drain(JxlEncoder *encoder, FILE *file)
{
    JxlEncoderCloseInput(encoder);
    JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT;
    while (status == JXL_ENC_NEED_MORE_OUTPUT) {
        guint8 block[1 << 16], *end = block;
        status = JxlEncoderProcessOutput(encoder, &end, &(size_t){sizeof block});
        if (fwrite(block, 1, end - block, file) != (size_t)(end - block))
            return FALSE;
    }
    return status == JXL_ENC_SUCCESS;
}

static gboolean write_all(mt_writer *writer, const mt_pixels *pixels, GError **error)
{
    void *runner = JxlThreadParallelRunnerCreate(NULL, writer->threads);
    g_autoptr(JxlEncoder) encoder = JxlEncoderCreate(NULL);
    const gboolean done = encoder && runner &&
                          !JxlEncoderSetParallelRunner(encoder, JxlThreadParallelRunner, runner) &&
                          add_boxes(encoder, &writer->blocks) && describe(encoder, writer) &&
                          add_frame(encoder, writer, pixels) && drain(encoder, writer->file);
    if (!done)
        mt_writer_fail(writer, "libjxl does not take this picture", error);
    JxlThreadParallelRunnerDestroy(runner);
    return done;
}

const mt_encoder mt_optional_encoder = {.write_all = write_all, .memory = 80};
