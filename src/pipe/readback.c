#include "pipe/readback.h"

enum {
    SLICE_SIZE = 8 << 20 /* bytes */
};

mt_device_band mt_device_band_new(mt_worker *worker, mt_pixels pixels)
{
    const gsize size = mt_pixels_row_size(&pixels) * pixels.height;
    return (mt_device_band){
        .pixels = pixels,
        .buffer = worker->error ? NULL : mt_device_acquire(worker->device, size, &worker->error)};
}

void mt_device_band_seal(mt_worker *worker, mt_device_band *band)
{
    if (!worker->error)
        band->is_packed = mt_device_mark(worker->device, &worker->error);
}

/* Also after a failure, since the device may still be writing. */
static void wait_for(mt_worker *worker, cl_event *event)
{
    if (*event)
        mt_device_wait(g_steal_pointer(event), worker->error ? NULL : &worker->error);
}

void mt_device_band_clear(mt_worker *worker, mt_device_band *band)
{
    wait_for(worker, &band->is_packed);
    mt_device_release(worker->device, g_steal_pointer(&band->buffer));
}

/* Moves `slice` to the band's rows from `top` on, and has them read into it. */
static cl_event start_slice(mt_worker *worker, const mt_device_band *band, int top, int rows,
                            mt_pixels *slice)
{
    slice->y = band->pixels.y + top;
    slice->height = MIN(rows, band->pixels.height - top);
    if (worker->error || slice->height <= 0)
        return NULL;
    const mt_host_rows host = {slice->data, mt_pixels_row_size(slice), slice->height,
                               slice->stride};
    return mt_device_start_read(worker->device, band->buffer, top, host, &worker->error);
}

static gboolean pass_slices(mt_worker *worker, const mt_device_band *band, mt_pixels slices[2],
                            mt_stream *stream, GError **error)
{
    const int rows = slices[0].height;
    cl_event arrival = start_slice(worker, band, 0, rows, &slices[0]);
    gboolean is_taken = TRUE;
    for (int top = 0, turn = 0; arrival && is_taken; top += rows, turn ^= 1) {
        wait_for(worker, &arrival);
        if (worker->error)
            break;
        arrival = start_slice(worker, band, top + rows, rows, &slices[turn ^ 1]);
#pragma omp parallel num_threads(worker->pipe->context->threads)
#pragma omp single
        is_taken = mt_stream_take(stream, &slices[turn], error);
    }
    wait_for(worker, &arrival);
    return is_taken;
}

static gboolean deliver(mt_worker *worker, mt_device_band *band, mt_stream *stream, GError **error)
{
    const mt_pixels *all = &band->pixels;
    const int rows = (int)CLAMP(SLICE_SIZE / mt_pixels_row_size(all), 1, (gsize)all->height);
    const mt_rect rect = {0, 0, all->width, rows};
    mt_pixels slices[2] = {0};
    wait_for(worker, &band->is_packed);
    const gboolean done = mt_pixels_allocate(&slices[0], rect, all->channels, all->type, error) &&
                          mt_pixels_allocate(&slices[1], rect, all->channels, all->type, error) &&
                          pass_slices(worker, band, slices, stream, error);
    g_free(slices[0].data);
    g_free(slices[1].data);
    return done;
}

typedef struct {
    mt_worker *worker;
    mt_device_band *band;
    mt_stream *stream;
    GError **error;
} delivery;

/* Of the device it touches only the queue for downloads. */
static void *deliver_on_thread(void *data)
{
    const delivery *d = data;
    return GINT_TO_POINTER(deliver(d->worker, d->band, d->stream, d->error));
}

/* An alpha is rendered while the bands are encoded, which takes the context. */
static gboolean can_lend_device(const mt_pipe *pipe)
{
    const mt_context *context = pipe->context;
    return pipe->when_idle && !pipe->alpha && !context->memory &&
           !mt_logs(&context->logger, MT_LOG_PERF | MT_LOG_PIPE | MT_LOG_OPENCL);
}

gboolean mt_device_band_deliver(mt_worker *worker, mt_device_band *band, mt_stream *stream,
                                GError **error)
{
    const mt_pipe *pipe = worker->pipe;
    const gboolean is_last = band->pixels.y + band->pixels.height == pipe->height;
    if (!is_last || !can_lend_device(pipe))
        return deliver(worker, band, stream, error);
    delivery d = {worker, band, stream, error};
    GThread *thread = g_thread_new("deliver", deliver_on_thread, &d);
    pipe->when_idle(pipe->idle_data);
    return g_thread_join(thread) != NULL;
}
