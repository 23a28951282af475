#include "pipe/export_hdr.h"

#include <stdlib.h>

#include "imageio/ultra_hdr.h"

mt_pipe *mt_pipe_new_hdr(const mt_pipe *pipe, mt_cicp cicp, double peak, GError **error)
{
    const char *linear = cicp.primaries == MT_CICP_REC2020  ? "lin_rec2020"
                         : cicp.primaries == MT_CICP_P3     ? "lin_display_p3"
                         : cicp.primaries == MT_CICP_REC709 ? "lin_rec709"
                                                            : NULL;
    g_autoptr(mt_edit) edit = mt_edit_copy(pipe->committed_edit, pipe->context);
    if (!mt_edit_override_peak(edit, peak, error) ||
        (linear && !mt_edit_override_profile(edit, MT_OUTPUT_TYPE, linear, error)))
        return NULL;
    mt_pipe *hdr = mt_pipe_new(pipe->context, pipe->photo, edit, &pipe->scaling, error);
    if (!hdr)
        return NULL;
    mt_pipe_watch(hdr, pipe->progress.func, pipe->progress.data);
    if (!hdr->has_raised_peak)
        mt_log(&pipe->context->logger, MT_LOG_WARNING,
               "the edit has no tone mapper whose peak could be raised for HDR");
    return hdr;
}

/* ---- The gain map. Each of the two renders is half of the progress. ---- */

typedef struct {
    mt_progress whole;
    int half;
} halves;

static gboolean on_progress(double done, void *data)
{
    const halves *h = data;
    return !h->whole.func || h->whole.func((h->half + done) / 2, h->whole.data);
}

static GBytes *encode_base(const mt_output *out, GError **error)
{
    char *bytes = NULL;
    gsize size = 0;
    mt_output base = *out;
    if (!(base.writer.file = open_memstream(&bytes, &size))) {
        mt_set_file_error(error, errno, "write", out->writer.path);
        return NULL;
    }
    const gboolean done = mt_output_encode(&base, error);
    const gboolean is_closed = fclose(base.writer.file) == 0;
    if (done && (is_closed || mt_fail_file(error, errno, "write", out->writer.path)))
        return g_bytes_new_with_free_func(bytes, size, free, bytes);
    free(bytes);
    return NULL;
}

static gboolean add_gain_map(const mt_output *out, GBytes *base, double peak, GError **error)
{
    mt_cache_drop_pictures_after(out->pipe->cache, 0);
    g_autoptr(mt_pipe) hdr = mt_pipe_new_hdr(out->pipe, out->writer.cicp, peak, error);
    g_autoptr(mt_ultra_hdr) map = hdr ? mt_ultra_hdr_new(base, &out->writer, peak, error) : NULL;
    if (!map)
        return FALSE;
    /* The budget learns of the first pipe's tables, and of both JPEGs, as if they were its own. */
    hdr->table_size += out->pipe->table_size + 3.0 * (double)g_bytes_get_size(base);
    return mt_pipe_stream(hdr, MT_SAMPLE_FLOAT, mt_ultra_hdr_add, map, error) &&
           mt_ultra_hdr_finish(map, error);
}

gboolean mt_output_encode_with_gain_map(mt_output *out, double peak, GError **error)
{
    const mt_cicp cicp = out->writer.cicp;
    if (cicp.transfer != MT_CICP_SRGB || out->writer.channels != 3)
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "a JPEG with a gain map needs the profile srgb or display_p3");
    halves progress = {out->pipe->progress};
    mt_pipe_watch(out->pipe, on_progress, &progress);
    g_autoptr(GBytes) base = encode_base(out, error);
    progress.half = 1;
    const gboolean done = base && add_gain_map(out, base, peak, error);
    mt_pipe_watch(out->pipe, progress.whole.func, progress.whole.data);
    return done;
}
