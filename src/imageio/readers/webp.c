/* Reading WebP, through libwebp. Of an animation, it takes the first frame. */
#include <webp/decode.h>
#include <webp/demux.h>

#include "imageio/reader.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPIterator, WebPDemuxReleaseIterator)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPChunkIterator, WebPDemuxReleaseChunkIterator)

/* A frame may cover only a part of the canvas, whose rest is transparent. */
static gboolean decode(const WebPIterator *frame, const mt_pixels *canvas)
{
    const gsize size = canvas->stride * canvas->height;
    if (frame->width != canvas->width || frame->height != canvas->height)
        memset(canvas->data, 0, size);
    guint8 *corner = mt_pixels_at(canvas, frame->x_offset, frame->y_offset);
    return (canvas->channels == 4 ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(
               frame->fragment.bytes, frame->fragment.size, corner,
               size - (corner - (guint8 *)canvas->data), (int)canvas->stride) != NULL;
}

static gboolean read_webp(GBytes *file, mt_picture *picture, GError **error)
{
    g_autoptr(WebPDemuxer) chunks =
        WebPDemux(&(WebPData){g_bytes_get_data(file, NULL), g_bytes_get_size(file)});
    g_auto(WebPIterator) frame = {0};
    if (!chunks || !WebPDemuxGetFrame(chunks, 1, &frame))
        return mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged WebP");
    if (!mt_picture_allocate(picture, WebPDemuxGetI(chunks, WEBP_FF_CANVAS_WIDTH),
                             WebPDemuxGetI(chunks, WEBP_FF_CANVAS_HEIGHT), frame.has_alpha ? 4 : 3,
                             MT_SAMPLE_U8, error))
        return FALSE;
    picture->has_more_pages = frame.num_frames > 1;
    g_auto(WebPChunkIterator) icc = {0};
    if (WebPDemuxGetChunk(chunks, "ICCP", 1, &icc))
        picture->icc = g_bytes_new(icc.chunk.bytes, icc.chunk.size);
    const double working = 4.0 * frame.width * frame.height + (double)g_bytes_get_size(file);
    return !mt_picture_is_admitted(picture, working) || decode(&frame, &picture->pixels) ||
           mt_fail(error, MT_ERROR_INPUT, "a truncated or damaged WebP");
}

const mt_reader mt_optional_reader = {read_webp};
