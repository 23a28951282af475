/* A device's buffers, which are kept for reuse. */
#pragma once

#include "common/opencl/device.h"

typedef struct mt_pool mt_pool;

/* Idle buffers go when all together would pass `room` bytes. Without a context the buffers are only
 * counted. */
mt_pool *mt_pool_new(cl_context context, guint64 room);
void mt_pool_free(mt_pool *pool);

cl_mem mt_pool_acquire(mt_pool *pool, gsize size, GError **error);
/* `buffer` may be NULL. */
void mt_pool_release(mt_pool *pool, cl_mem buffer);
mt_device_use mt_pool_get_use(const mt_pool *pool);
