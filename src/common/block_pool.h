/* Memory for one thread's tiles, and the like. Fresh pages take longer to touch than most modules
 * take to compute them, so blocks are used again and again. */
#pragma once

#include <glib.h>

typedef struct mt_block_pool mt_block_pool;

mt_block_pool *mt_block_pool_new(void);
void mt_block_pool_free(mt_block_pool *pool);

/* Aligned to a cache line, or NULL if there is no memory. */
float *mt_block_pool_take(mt_block_pool *pool, gsize floats);
void mt_block_pool_give_back(mt_block_pool *pool, const float *data);
/* Of all its blocks, in bytes. */
gsize mt_block_pool_size(const mt_block_pool *pool);
