/* The samples of a DNG that is compressed with JPEG XL. libtiff finds its tiles, and libjxl decodes
 * them. The host reads all else from the DNG's tags. */
#include <jxl/decode.h>
#include <jxl/thread_parallel_runner.h>
#include <omp.h>
#include <tiffio.h>
#include <unistd.h>

#include "common/pages.h"
#include "imageio/decoder.h"
#include "metol/error.h"
#include "metol/pixels.h"
#include "metol/rect.h"

typedef void jxl_threads;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(jxl_threads, JxlThreadParallelRunnerDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JxlDecoder, JxlDecoderDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)

/* What libjxl takes for each sample of a tile while it decodes it, in bytes. */
#define WORKING_SIZE 16

/* A tile, or a strip. */
typedef struct {
    guint64 offset, size;
    mt_rect rect; /* it may reach past the picture */
} block;

/* Where libjxl's pixels go. */
typedef struct {
    mt_pixels part;
    JxlDataType type;
} target;

/* It is the first picture, or lies below a preview. */
static gboolean seek_raw(TIFF *tiff)
{
    guint16 count = 0;
    guint64 *listed = NULL;
    TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &listed);
    g_autofree guint64 *offsets = g_memdup2(listed, count * sizeof *listed);
    guint32 kind = 0;
    for (int i = 0; TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind) && kind != 0; i++)
        if (i == count || !TIFFSetSubDirectory(tiff, offsets[i]))
            return FALSE;
    return TRUE;
}

static gboolean read_frame(TIFF *tiff, mt_pixels *pixels)
{
    guint32 width = 0, height = 0;
    guint16 channels = 1, format = SAMPLEFORMAT_UINT;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_SAMPLESPERPIXEL, &channels);
    TIFFGetField(tiff, TIFFTAG_SAMPLEFORMAT, &format);
    *pixels = (mt_pixels){.type = format == SAMPLEFORMAT_IEEEFP ? MT_SAMPLE_FLOAT : MT_SAMPLE_U16,
                          .channels = channels,
                          .width = (int)width,
                          .height = (int)height};
    pixels->stride = mt_pixels_row_size(pixels);
    return width && height && mt_check_size(width, height, NULL) &&
           (channels == 1 || channels == 3);
}

/* NULL unless there is one for each part of the picture, within the file. */
static GArray *list_blocks(TIFF *tiff, const mt_pixels *pixels)
{
    guint32 width = pixels->width, height = pixels->height;
    TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &width);
    TIFFGetField(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &height);
    if (!TIFFIsTiled(tiff))
        height = MIN(height, (guint32)pixels->height);
    if (!width || !height || !mt_check_size(width, height, NULL))
        return NULL;

    const guint64 file_size = (guint64)lseek(TIFFFileno(tiff), 0, SEEK_END);
    g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(block));
    for (int y = 0; y < pixels->height; y += (int)height)
        for (int x = 0; x < pixels->width; x += (int)width) {
            const block next = {.offset = TIFFGetStrileOffset(tiff, blocks->len),
                                .size = TIFFGetStrileByteCount(tiff, blocks->len),
                                .rect = {x, y, (int)width, (int)height}};
            if (!next.size || next.size > file_size || next.offset > file_size - next.size)
                return NULL;
            g_array_append_val(blocks, next);
        }
    return g_steal_pointer(&blocks);
}

static void store_run(void *data, size_t x, size_t y, size_t count, const void *samples)
{
    const target *t = data;
    const mt_pixels *part = &t->part;
    if (x >= (size_t)part->width || y >= (size_t)part->height)
        return;
    void *run = mt_pixels_at(part, part->x + (int)x, part->y + (int)y);
    const gsize length = MIN(count, part->width - x) * part->channels;
    if (t->type != JXL_TYPE_UINT8)
        memcpy(run, samples, length * mt_sample_size(part->type));
    else
        for (gsize i = 0; i < length; i++)
            ((guint16 *)run)[i] = ((const guint8 *)samples)[i];
}

/* As in Adobe's reader, whole numbers of more than 8 bits are scaled to 16. */
static gboolean start_output(JxlDecoder *decoder, const block *b, target *t)
{
    JxlBasicInfo info;
    if (JxlDecoderGetBasicInfo(decoder, &info) != JXL_DEC_SUCCESS ||
        (int)info.num_color_channels != t->part.channels || info.xsize < (guint32)t->part.width ||
        info.ysize < (guint32)t->part.height || info.xsize > (guint32)b->rect.width ||
        info.ysize > (guint32)b->rect.height)
        return FALSE;
    t->type = t->part.type == MT_SAMPLE_FLOAT ? JXL_TYPE_FLOAT
              : info.bits_per_sample <= 8     ? JXL_TYPE_UINT8
                                              : JXL_TYPE_UINT16;
    return TRUE;
}

static gboolean decode_block(int file, const block *b, const mt_pixels *pixels,
                             jxl_threads *threads)
{
    g_autofree guint8 *stored = g_try_malloc(b->size);
    g_autoptr(JxlDecoder) decoder = JxlDecoderCreate(NULL);
    if (!stored || !decoder || pread(file, stored, b->size, (off_t)b->offset) != (ssize_t)b->size)
        return FALSE;
    if (threads)
        JxlDecoderSetParallelRunner(decoder, JxlThreadParallelRunner, threads);
    JxlDecoderSetKeepOrientation(decoder, JXL_TRUE);
    JxlDecoderSubscribeEvents(decoder, JXL_DEC_BASIC_INFO | JXL_DEC_FULL_IMAGE);
    JxlDecoderSetInput(decoder, stored, b->size);

    target t = {mt_pixels_crop(pixels, mt_rect_intersect(b->rect, mt_pixels_rect(pixels)))};
    if (JxlDecoderProcessInput(decoder) != JXL_DEC_BASIC_INFO || !start_output(decoder, b, &t) ||
        JxlDecoderProcessInput(decoder) != JXL_DEC_NEED_IMAGE_OUT_BUFFER)
        return FALSE;
    const JxlPixelFormat format = {.num_channels = pixels->channels, .data_type = t.type};
    return JxlDecoderSetImageOutCallback(decoder, &format, store_run, &t) == JXL_DEC_SUCCESS &&
           JxlDecoderProcessInput(decoder) == JXL_DEC_FULL_IMAGE;
}

/* The threads share the blocks, or else the only one. */
static gboolean decode_blocks(int file, const GArray *blocks, const mt_pixels *pixels)
{
    g_autoptr(jxl_threads) threads =
        blocks->len == 1 ? JxlThreadParallelRunnerCreate(NULL, omp_get_max_threads()) : NULL;
    gboolean is_whole = TRUE;
#pragma omp parallel for if (!threads) schedule(dynamic) reduction(&& : is_whole)
    for (guint i = 0; i < blocks->len; i++)
        is_whole =
            is_whole && decode_block(file, &g_array_index(blocks, block, i), pixels, threads);
    return is_whole;
}

static double peak_size(const GArray *blocks, const mt_pixels *pixels)
{
    const mt_rect first = g_array_index(blocks, block, 0).rect;
    const double at_once = MIN((int)blocks->len, omp_get_max_threads());
    return (double)pixels->stride * pixels->height +
           at_once * first.width * first.height * pixels->channels * WORKING_SIZE;
}

static gboolean decode(mt_raw *raw, const char *path, mt_budget *budget, GError **error)
{
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    g_autoptr(TIFF) tiff = TIFFOpen(path, "rmc");
    mt_pixels pixels;
    g_autoptr(GArray) blocks =
        tiff && seek_raw(tiff) && read_frame(tiff, &pixels) ? list_blocks(tiff, &pixels) : NULL;
    if (!blocks)
        return mt_fail(error, MT_ERROR_INPUT, "is truncated or damaged");

    g_autofree void *storage = pixels.data = g_try_malloc0_n(pixels.height, pixels.stride);
    if (!storage)
        return mt_fail(error, MT_ERROR_LIMIT, "needs more memory than there is");
    mt_pages_advise(storage, pixels.stride * pixels.height);
    if (mt_budget_admits(budget, peak_size(blocks, &pixels)) &&
        !decode_blocks(TIFFFileno(tiff), blocks, &pixels))
        return mt_fail(error, MT_ERROR_INPUT, "is damaged (a tile is not sound JPEG XL)");
    *raw = (mt_raw){.pixels = pixels, .storage = g_steal_pointer(&storage), .free_storage = g_free};
    return TRUE;
}

const mt_decoder mt_raw_decoder = {.name = "libjxl " MT_JXL_VERSION, .decode = decode};
