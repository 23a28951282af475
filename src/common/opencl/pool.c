#include "common/opencl/pool.h"

#include "common/opencl/status.h"

typedef struct {
    cl_mem handle;
    gsize size;
    gboolean in_use;
} pooled_buffer;

struct mt_pool {
    cl_context context;
    GArray *buffers;
    guint64 room, size;
    mt_device_use use;
};

static pooled_buffer *buffer_at(const mt_pool *pool, guint index)
{
    return &g_array_index(pool->buffers, pooled_buffer, index);
}

static void drop(mt_pool *pool, guint index)
{
    const pooled_buffer *buffer = buffer_at(pool, index);
    if (pool->context)
        clReleaseMemObject(buffer->handle);
    else
        g_free(buffer->handle);
    pool->size -= buffer->size;
    g_array_remove_index_fast(pool->buffers, index);
}

mt_pool *mt_pool_new(cl_context context, guint64 room)
{
    mt_pool *pool = g_new(mt_pool, 1);
    *pool = (mt_pool){.context = context,
                      .buffers = g_array_new(FALSE, FALSE, sizeof(pooled_buffer)),
                      .room = room};
    return pool;
}

void mt_pool_free(mt_pool *pool)
{
    while (pool->buffers->len > 0)
        drop(pool, 0);
    g_array_unref(pool->buffers);
    g_free(pool);
}

/* A plan counts the sizes that were asked for, so a much larger buffer serves only while memory is
 * plentiful. */
static pooled_buffer *best_fit(const mt_pool *pool, gsize size)
{
    const gsize most = pool->size < pool->room / 4 ? 4 * size : size + size / 8;
    pooled_buffer *best = NULL;
    for (guint i = 0; i < pool->buffers->len; i++) {
        pooled_buffer *buffer = buffer_at(pool, i);
        if (!buffer->in_use && buffer->size >= size && buffer->size <= most &&
            (!best || buffer->size < best->size))
            best = buffer;
    }
    return best;
}

/* Idle buffers a little too small for a request are about to be superseded. */
static void make_room(mt_pool *pool, gsize size)
{
    for (guint i = pool->buffers->len; i-- > 0;) {
        const pooled_buffer *buffer = buffer_at(pool, i);
        const gboolean is_outgrown = buffer->size < size && buffer->size > size / 2;
        if (!buffer->in_use && (is_outgrown || pool->size + size > pool->room))
            drop(pool, i);
    }
}

static pooled_buffer *add(mt_pool *pool, gsize size, GError **error)
{
    make_room(pool, size);
    cl_int status = CL_SUCCESS;
    const pooled_buffer fresh = {
        .handle = pool->context
                      ? clCreateBuffer(pool->context, CL_MEM_READ_WRITE, size, NULL, &status)
                      : g_malloc(1), /* only to be unlike any other */
        .size = size};
    if (!mt_cl_check(status, "allocating a buffer", error))
        return NULL;
    pool->size += size;
    g_array_append_val(pool->buffers, fresh);
    return buffer_at(pool, pool->buffers->len - 1);
}

cl_mem mt_pool_acquire(mt_pool *pool, gsize size, GError **error)
{
    pooled_buffer *buffer = best_fit(pool, size);
    if (!buffer && !(buffer = add(pool, size, error)))
        return NULL;
    buffer->in_use = TRUE;
    pool->use.now += (double)buffer->size;
    pool->use.peak = MAX(pool->use.peak, pool->use.now);
    pool->use.largest = MAX(pool->use.largest, (double)size);
    return buffer->handle;
}

void mt_pool_release(mt_pool *pool, cl_mem buffer)
{
    for (guint i = 0; i < pool->buffers->len; i++) {
        pooled_buffer *pooled = buffer_at(pool, i);
        if (pooled->handle == buffer && pooled->in_use) {
            pooled->in_use = FALSE;
            pool->use.now -= (double)pooled->size;
        }
    }
}

mt_device_use mt_pool_get_use(const mt_pool *pool)
{
    return pool->use;
}
