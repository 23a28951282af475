#include "common/block_pool.h"

#include "common/pages.h"

typedef struct {
    float *data;
    gsize floats;
    gboolean in_use;
} block;

struct mt_block_pool {
    GArray *blocks;
};

static block *block_at(const mt_block_pool *pool, guint index)
{
    return &g_array_index(pool->blocks, block, index);
}

static void clear_block(void *data)
{
    const block *b = data;
    mt_pages_free(b->data, b->floats * sizeof(float));
}

mt_block_pool *mt_block_pool_new(void)
{
    mt_block_pool *pool = g_new(mt_block_pool, 1);
    pool->blocks = g_array_new(FALSE, FALSE, sizeof(block));
    g_array_set_clear_func(pool->blocks, clear_block);
    return pool;
}

void mt_block_pool_free(mt_block_pool *pool)
{
    g_array_unref(pool->blocks);
    g_free(pool);
}

/* A small request must leave a large block to the next large one, or the pool would keep growing.
 */
static gboolean is_wasteful(const block *b, gsize floats)
{
    return b->floats > 4 * floats + (1 << 18);
}

/* In place of `old`, if there is one. */
static block *add_block(mt_block_pool *pool, block *old, gsize floats)
{
    if (old) {
        floats += floats / 8; /* requests that grow tend to go on growing */
        g_array_remove_index_fast(pool->blocks, old - block_at(pool, 0));
    }
    const block fresh = {mt_pages_new(floats * sizeof(float)), floats};
    if (!fresh.data)
        return NULL;
    mt_pages_touch(fresh.data, floats * sizeof(float));
    g_array_append_val(pool->blocks, fresh);
    return block_at(pool, pool->blocks->len - 1);
}

/* The smallest idle block that fits; failing that, an idle one grows, or a new one is made. */
float *mt_block_pool_take(mt_block_pool *pool, gsize floats)
{
    block *fitting = NULL, *idle = NULL;
    for (guint i = 0; i < pool->blocks->len; i++) {
        block *candidate = block_at(pool, i);
        if (candidate->in_use || is_wasteful(candidate, floats))
            continue;
        if (!idle || candidate->floats > idle->floats)
            idle = candidate;
        if (candidate->floats >= floats && (!fitting || candidate->floats < fitting->floats))
            fitting = candidate;
    }
    if (!fitting && !(fitting = add_block(pool, idle, floats)))
        return NULL;
    fitting->in_use = TRUE;
    return fitting->data;
}

void mt_block_pool_give_back(mt_block_pool *pool, const float *data)
{
    for (guint i = 0; i < pool->blocks->len; i++)
        if (block_at(pool, i)->data == data)
            block_at(pool, i)->in_use = FALSE;
}

gsize mt_block_pool_size(const mt_block_pool *pool)
{
    gsize size = 0;
    for (guint i = 0; i < pool->blocks->len; i++)
        size += sizeof(float) * block_at(pool, i)->floats;
    return size;
}
