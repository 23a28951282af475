#include "pipe/sweep.h"

#include <omp.h>

#include "pipe/cost.h"
#include "pipe/device_choice.h"
#include "pipe/device_tiling.h"
#include "pipe/device_transfer.h"
#include "pipe/discarding.h"
#include "pipe/pull.h"
#include "pipe/readback.h"

/* The workers of one pass: the device's, or one for each thread. */
typedef struct {
    mt_pipe *pipe;
    mt_pass pass;
    mt_tiling tiling;
    GPtrArray *workers;
    gboolean on_device;
    /* What the pass fills, if that is not the host's pixels. */
    mt_image planes;
    const mt_device_band *band;
    mt_discarder *discarder; /* or NULL */
} worker_pool;

/* A finished band, which one thread hands to the stream while the others start on the next band's
 * tiles. Threads that run out of tiles help with any OpenMP tasks that the stream makes. */
typedef struct {
    mt_stream *stream;
    mt_pixels band; /* no data: nothing to do */
    GError *error;
} band_task;

static void free_worker(void *worker)
{
    mt_worker_free(worker);
}

/* A node's time is the mean over the workers that ran it. */
static void collect_time(const worker_pool *pool, int index)
{
    gint64 sum = 0, count = 0;
    for (guint w = 0; w < pool->workers->len; w++) {
        const mt_worker *worker = pool->workers->pdata[w];
        if (worker->nanoseconds && worker->nanoseconds[index]) {
            sum += worker->nanoseconds[index];
            worker->nanoseconds[index] = 0;
            count++;
        }
    }
    mt_node *node = mt_pipe_node(pool->pipe, index);
    node->nanoseconds += sum / MAX(count, 1);
    node->ran_on_device = pool->on_device;
}

static void stop_workers(worker_pool *pool)
{
    for (int i = 0; pool->workers && i < mt_pipe_end(pool->pipe); i++)
        collect_time(pool, i);
    g_clear_pointer(&pool->workers, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(worker_pool, stop_workers)

static worker_pool pool_for(mt_pipe *pipe, const mt_action *action)
{
    return (worker_pool){.pipe = pipe, .pass = action->pass, .tiling = action->tiling};
}

/* Chooses the tiles too, unless a plan has. */
static gboolean start_workers(worker_pool *pool, GError **error)
{
    mt_pipe *pipe = pool->pipe;
    const gboolean has_tiles = pool->tiling.width > 0;
    mt_device *device = mt_pipe_device(pipe);
    if (device && !mt_choose_device_tiling(pipe, &pool->pass, device, &pool->tiling)) {
        if (!mt_pipe_leave_device(pipe, error))
            return FALSE;
        device = NULL;
    }
    if (!device && !has_tiles && !mt_choose_tiling(pipe, &pool->pass, &pool->tiling, error))
        return FALSE;
    pool->on_device = device != NULL;
    if (!has_tiles && (pool->pass.area.width > 1 || pool->pass.area.height > 1))
        mt_log(&pipe->context->logger, MT_LOG_PIPE, "%s stage %d in tiles of %d x %d",
               pool->pass.survey ? "surveying" : "computing", pool->pass.stage, pool->tiling.width,
               pool->tiling.height);
    pool->workers = g_ptr_array_new_with_free_func(device ? NULL : free_worker);
    if (device && !pipe->device_worker)
        pipe->device_worker = mt_worker_new(pipe, device);
    if (device) /* the pipe may have another chain by now */
        mt_worker_reset_times(pipe->device_worker);
    for (int i = 0; i < (device ? 1 : pipe->context->threads); i++)
        g_ptr_array_add(pool->workers, device ? pipe->device_worker : mt_worker_new(pipe, NULL));
    return TRUE;
}

static gboolean check_workers(const worker_pool *pool, GError **error)
{
    if (!mt_progress_check(&pool->pipe->progress, error))
        return FALSE;
    for (guint w = 0; w < pool->workers->len; w++) {
        const mt_worker *worker = pool->workers->pdata[w];
        if (worker->error) {
            g_propagate_error(error, g_error_copy(worker->error));
            return FALSE;
        }
    }
    return TRUE;
}

static void do_tile(mt_worker *worker, const worker_pool *pool, mt_rect tile,
                    const mt_pixels *target)
{
    const mt_pass *pass = &pool->pass;
    if (worker->error ||
        !mt_progress_advance(&pool->pipe->progress, (double)tile.width * tile.height /
                                                        pass->area.width / pass->area.height))
        return;
    if (setjmp(worker->escape))
        return;
    const mt_image image = mt_pass_pull(worker, pass, tile);
    if (pool->planes.data)
        mt_worker_store_planes(worker, image, pool->planes);
    else if (pool->band)
        mt_device_pack_tile(worker, image, pool->band->buffer, &pool->band->pixels);
    else if (target)
        mt_worker_store(worker, image, target);
    mt_worker_give_back(worker, image);
}

static void run_band_task(band_task *task)
{
    if (task && task->band.data && !task->error)
        mt_stream_take(task->stream, &task->band, &task->error);
    if (task)
        task->band.data = NULL;
}

static void do_tiles(const worker_pool *pool, mt_rect area, const mt_pixels *target,
                     band_task *task)
{
    const int width = MAX(pool->tiling.width, 1), height = MAX(pool->tiling.height, 1);
    const int across = (area.width + width - 1) / width;
    const int count = across * ((area.height + height - 1) / height);
    /* A single tile leaves the threads to its module. */
    const gboolean shared = !pool->on_device && (count > 1 || (task && task->band.data));
    const int callers_threads = omp_get_max_threads();
    omp_set_num_threads(pool->pipe->context->threads);
#pragma omp parallel if (shared)
    {
#pragma omp single nowait
        run_band_task(task);
#pragma omp for schedule(monotonic : dynamic) nowait
        for (int i = 0; i < count; i++) {
            const mt_rect tile = {area.x + i % across * width, area.y + i / across * height, width,
                                  height};
            if (pool->discarder)
                mt_discarder_await_tile(pool->discarder, tile.y);
            do_tile(pool->workers->pdata[omp_get_thread_num()], pool, mt_rect_intersect(tile, area),
                    target);
            if (pool->discarder)
                mt_discarder_finish_tile(pool->discarder, tile.y);
        }
    }
    omp_set_num_threads(callers_threads);
}

static gboolean fill(worker_pool *pool, const mt_pixels *pixels, band_task *task, GError **error)
{
    do_tiles(pool, mt_pixels_rect(pixels), pixels, task);
    return check_workers(pool, error);
}

gboolean mt_sweep_into(mt_pipe *pipe, const mt_action *action, const mt_pixels *pixels,
                       GError **error)
{
    g_auto(worker_pool) pool = pool_for(pipe, action);
    return start_workers(&pool, error) && fill(&pool, pixels, NULL, error);
}

gboolean mt_sweep_into_planes(mt_pipe *pipe, const mt_action *action, mt_image planes,
                              gboolean discards_held, GError **error)
{
    g_auto(worker_pool) pool = pool_for(pipe, action);
    pool.planes = planes;
    const mt_pixels place = {.width = planes.rect.width, planes.rect.height};
    if (!start_workers(&pool, error))
        return FALSE;
    g_autoptr(mt_discarder) discarder =
        discards_held && !pool.on_device ? mt_discarder_new(pipe, &pool.pass, pool.tiling) : NULL;
    pool.discarder = discarder;
    return fill(&pool, &place, NULL, error);
}

/* Two buffers take turns: one is filled while the band task empties the other. */
static gboolean fill_bands(worker_pool *pool, mt_pixels buffers[2], band_task *task, GError **error)
{
    const int height = pool->pipe->height, rows = buffers[0].height;
    for (int y = pool->pass.area.y, turn = 0; y < height && !task->error; y += rows, turn ^= 1) {
        mt_pixels band = buffers[turn];
        band.y = y;
        band.height = MIN(rows, height - y);
        if (!fill(pool, &band, task, error))
            return FALSE;
        task->band = band;
    }
#pragma omp parallel num_threads(pool->pipe->context->threads)
#pragma omp single
    run_band_task(task);
    if (task->error)
        g_propagate_error(error, g_error_copy(task->error));
    return !task->error;
}

static gboolean stream_from_cpu(worker_pool *pool, int channels, mt_stream *stream, GError **error)
{
    const mt_rect band = {0, 0, pool->pipe->width, pool->tiling.band_height};
    mt_pixels buffers[2] = {0};
    band_task task = {stream};
    const gboolean done = mt_pixels_allocate(&buffers[0], band, channels, stream->type, error) &&
                          mt_pixels_allocate(&buffers[1], band, channels, stream->type, error) &&
                          fill_bands(pool, buffers, &task, error);
    g_free(buffers[0].data);
    g_free(buffers[1].data);
    g_clear_error(&task.error);
    return done;
}

/* Each band is queued before the last one is delivered. */
static gboolean stream_from_device(worker_pool *pool, int channels, mt_stream *stream,
                                   GError **error)
{
    mt_worker *worker = pool->workers->pdata[0];
    const int height = pool->pipe->height, rows = pool->tiling.band_height;
    mt_device_band last = {0};
    gboolean goes_on = TRUE;
    for (int y = pool->pass.area.y; goes_on && (y < height || last.buffer); y += rows) {
        mt_device_band next = {0};
        if (y < height) {
            const mt_pixels place = {
                NULL, stream->type, channels, 0, y, pool->pipe->width, MIN(rows, height - y)};
            next = mt_device_band_new(worker, place);
            pool->band = &next;
            do_tiles(pool, mt_pixels_rect(&place), NULL, NULL);
            pool->band = NULL;
            mt_device_band_seal(worker, &next);
        }
        goes_on = check_workers(pool, error) &&
                  (!last.buffer || mt_device_band_deliver(worker, &last, stream, error)) &&
                  check_workers(pool, error);
        mt_device_band_clear(worker, &last);
        last = next;
    }
    mt_device_band_clear(worker, &last);
    return goes_on;
}

mt_pass mt_streaming_pass(const mt_pipe *pipe, const mt_stream *stream)
{
    const int end = mt_pipe_end(pipe);
    const gsize samples = (gsize)pipe->width * mt_pipe_signal(pipe, end)->planes;
    return (mt_pass){.stage = end,
                     .area = {0, stream->rows, pipe->width, pipe->height - stream->rows},
                     .band_row_size = samples * mt_sample_size(stream->type)};
}

gboolean mt_sweep_bands(mt_pipe *pipe, const mt_action *action, mt_stream *stream, GError **error)
{
    const int channels = mt_pipe_signal(pipe, mt_pipe_end(pipe))->planes;
    g_auto(worker_pool) pool = pool_for(pipe, action);
    return start_workers(&pool, error) &&
           (pool.on_device ? stream_from_device : stream_from_cpu)(&pool, channels, stream, error);
}

gboolean mt_piece_survey(mt_piece *piece, const mt_survey *survey, mt_tally *tallies,
                         GError **error)
{
    const mt_node *node = mt_node_of(piece);
    const mt_rect area =
        mt_rect_is_empty(survey->area) ? mt_signal_frame(&piece->in) : survey->area;
    g_auto(worker_pool) pool = {.pipe = node->pipe,
                                .pass = {.from = mt_cache_latest(node->pipe->cache).stage,
                                         .stage = node->stage,
                                         .area = area,
                                         .survey = survey,
                                         .surveyor = node}};
    pool.pass.survey_scratch = fmax(mt_survey_scratch(&pool.pass), survey->scratch_planes);
    if (!start_workers(&pool, error))
        return FALSE;
    for (int bin = 0; bin < survey->bins; bin++)
        tallies[bin] = (mt_tally){0};
    for (guint w = 0; survey->bins && w < pool.workers->len; w++)
        mt_worker_begin_tallies(pool.workers->pdata[w], survey->bins);
    do_tiles(&pool, pool.pass.area, NULL, NULL);
    for (guint w = 0; survey->bins && w < pool.workers->len; w++)
        mt_worker_end_tallies(pool.workers->pdata[w], tallies);
    return check_workers(&pool, error);
}

static void call(mt_worker *worker, const mt_node *node, mt_hook process, mt_hook process_cl,
                 mt_image image)
{
    if (!setjmp(worker->escape))
        mt_worker_call(worker, node, process, process_cl, image, image);
}

static gboolean call_once(const mt_node *node, mt_hook process, mt_hook process_cl, mt_image image,
                          GError **error)
{
    const int held = mt_cache_latest(node->pipe->cache).stage;
    if (!node->pipe->can_update) /* an export's memory tends to peak here */
        mt_context_drop_pools(node->pipe->context);
    /* No tile will be pulled. */
    g_auto(worker_pool)
        pool = {.pipe = node->pipe, .pass = {.from = held, .stage = held, .area = {0, 0, 1, 1}}};
    if (!start_workers(&pool, error))
        return FALSE;
    const int callers_threads = omp_get_max_threads();
    omp_set_num_threads(pool.pipe->context->threads);
    call(pool.workers->pdata[0], node, process, process_cl, image);
    omp_set_num_threads(callers_threads);
    return check_workers(&pool, error);
}

gboolean mt_piece_derive(mt_piece *piece, mt_hook process, mt_hook process_cl, GError **error)
{
    return call_once(mt_node_of(piece), process, process_cl, MT_NO_IMAGE, error);
}

gboolean mt_sweep_in_place(const mt_node *node, mt_image planes, GError **error)
{
    return call_once(node, node->iop->process, NULL, planes, error);
}
