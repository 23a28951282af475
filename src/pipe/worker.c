/* Workers, and what the host offers a module's process() and process_cl(). */
#include "pipe/worker.h"

#include <omp.h>

#include "common/paths.h"
#include "metol/error.h"
#include "pipe/fusion.h"

enum {
    CACHE_LINE = 64,
    LINE_FLOATS = CACHE_LINE / sizeof(float)
};

/* What a hook's mt_tile really is. */
typedef struct {
    mt_tile tile;
    mt_worker *worker;
} call;

mt_worker *mt_tile_worker(mt_tile *tile)
{
    return ((call *)tile)->worker;
}

mt_worker *mt_worker_new(const mt_pipe *pipe, mt_device *device)
{
    mt_worker *worker = g_new(mt_worker, 1);
    *worker = (mt_worker){
        .pipe = pipe,
        .device = device,
        .blocks = device ? NULL : mt_context_take_pool(pipe->context),
        .scratch = g_array_new(FALSE, FALSE, sizeof(mt_image)),
        .host_program = device ? mt_data_path("kernels/host.cl") : NULL,
        .mirrors = device && mt_device_is_stand_in(device) ? mt_mirrors_new(FALSE) : pipe->mirrors,
        .programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    mt_worker_reset_times(worker);
    return worker;
}

void mt_worker_reset_times(mt_worker *worker)
{
    g_clear_pointer(&worker->nanoseconds, g_free);
    if (mt_logs(&worker->pipe->context->logger, MT_LOG_PERF))
        worker->nanoseconds = g_new0(gint64, mt_pipe_end(worker->pipe) + 1);
}

void mt_worker_free(mt_worker *worker)
{
    if (!worker)
        return;
    if (worker->mirrors != worker->pipe->mirrors)
        mt_mirrors_free(worker->mirrors);
    g_hash_table_unref(worker->programs);
    if (worker->blocks && !worker->error) /* after an escape, some are still taken */
        mt_context_keep_pool(worker->pipe->context, g_steal_pointer(&worker->blocks));
    g_clear_pointer(&worker->blocks, mt_block_pool_free);
    g_array_unref(worker->scratch);
    g_clear_error(&worker->error);
    g_free(worker->nanoseconds);
    g_free(worker->host_program);
    g_free(worker);
}

/* ---- Memory ---- */

static float *take_block(mt_worker *worker, gsize floats)
{
    float *block = mt_block_pool_take(worker->blocks, floats);
    if (!block) {
        mt_set_error(&worker->error, MT_ERROR_LIMIT, "there is no memory for a tile of %zu MB",
                     (floats >> 18) + 1);
        longjmp(worker->escape, 1);
    }
    return block;
}

/* An odd number of cache lines, so that neighbouring rows and planes fall into different sets. */
static int padded(int floats)
{
    return ((floats + LINE_FLOATS - 1) / LINE_FLOATS | 1) * LINE_FLOATS;
}

mt_image mt_worker_take(mt_worker *worker, mt_rect rect, int planes)
{
    const int stride = padded(rect.width), plane = padded(stride * rect.height);
    const gsize floats = (gsize)plane * planes;
    mt_image image = {NULL, {rect.x, rect.y, stride, plane, planes}, rect};
    if (worker->fusion)
        mt_fusion_make_room(worker);
    if (!worker->device)
        image.data = take_block(worker, floats);
    else if (!worker->error)
        image.data =
            (float *)mt_device_acquire(worker->device, floats * sizeof(float), &worker->error);
    return image;
}

void mt_worker_give_back(mt_worker *worker, mt_image image)
{
    if (worker->fusion)
        mt_fusion_release(worker, (cl_mem)image.data);
    else if (worker->device)
        mt_device_release(worker->device, (cl_mem)image.data);
    else
        mt_block_pool_give_back(worker->blocks, image.data);
}

mt_image mt_tile_scratch(mt_tile *tile, mt_rect rect, int planes)
{
    mt_worker *worker = mt_tile_worker(tile);
    const mt_image image = mt_worker_take(worker, rect, planes);
    g_array_append_val(worker->scratch, image);
    return image;
}

void mt_tile_release(mt_tile *tile, mt_image scratch)
{
    mt_worker *worker = mt_tile_worker(tile);
    for (guint i = worker->scratch->len; i-- > 0;)
        if (g_array_index(worker->scratch, mt_image, i).data == scratch.data) {
            mt_worker_give_back(worker, scratch);
            g_array_remove_index(worker->scratch, i);
            return;
        }
}

cl_mem mt_worker_upload(mt_worker *worker, void *data, gsize size)
{
    cl_mem buffer = worker->error ? NULL : mt_device_acquire(worker->device, size, &worker->error);
    if (buffer)
        mt_device_write(worker->device, buffer, mt_host_bytes(data, size), &worker->error);
    return buffer;
}

/* ---- Running ---- */

/* The time once the worker is idle, in nanoseconds. */
static gint64 time_when_idle(mt_worker *worker)
{
    if (worker->device && !worker->error)
        mt_device_finish(worker->device, &worker->error);
    return (gint64)(omp_get_wtime() * 1e9);
}

void mt_worker_call(mt_worker *worker, const mt_node *callee, mt_hook on_cpu, mt_hook on_device,
                    mt_image in, mt_image out)
{
    mt_programs *programs = worker->device ? mt_device_programs(worker->device) : NULL;
    if (programs && worker->nanoseconds && !worker->error) /* compiling is not to be timed */
        mt_programs_get(programs, callee->program, &worker->error);
    if (worker->error)
        return;

    call this = {{.piece = &callee->piece,
                  .in = in,
                  .out = out,
                  .is_rehearsal = worker->device && mt_device_is_stand_in(worker->device)},
                 worker};
    const guint callers_scratch = worker->scratch->len;
    const gint64 start =
        worker->nanoseconds ? time_when_idle(worker) - worker->nanoseconds[callee->stage] : 0;
    (worker->device ? on_device : on_cpu)(&this.tile);
    if (worker->nanoseconds)
        worker->nanoseconds[callee->stage] = time_when_idle(worker) - start;

    for (guint i = callers_scratch; i < worker->scratch->len; i++)
        mt_worker_give_back(worker, g_array_index(worker->scratch, mt_image, i));
    g_array_set_size(worker->scratch, callers_scratch);
    if (this.tile.error) {
        g_clear_error(&worker->error);
        g_propagate_prefixed_error(&worker->error, this.tile.error, "%s: ", callee->name);
    }
}
