#include "pipe/cache.h"

#include "common/pages.h"

enum {
    SMALL_PICTURE = 16 << 20 /* bytes */
};

typedef struct {
    mt_node *node;
    gboolean is_used;
} cached_node;

/* A chain has tens of nodes, so both arrays are simply searched. */
struct mt_cache {
    GArray *nodes;    /* of cached_node */
    GArray *pictures; /* of mt_held, by stage */
    double spare_bytes;
    mt_block_pool *pool; /* for the small pictures that an editor holds anew with each update */
};

static cached_node *node_at(const mt_cache *cache, guint index)
{
    return &g_array_index(cache->nodes, cached_node, index);
}

static mt_held *picture_at(const mt_cache *cache, guint index)
{
    return &g_array_index(cache->pictures, mt_held, index);
}

static gsize size_of(const mt_held *held)
{
    return sizeof(float) * held->planes.layout.plane * held->planes.layout.planes;
}

static void clear_node(void *cached)
{
    mt_node_free(((cached_node *)cached)->node);
}

mt_held mt_held_new(const mt_cache *cache, const mt_node *maker, mt_mirrors *mirrors,
                    gboolean is_resident)
{
    const mt_signal *signal = &maker->piece.out;
    mt_held held = {.stage = maker->stage + 1,
                    .key = maker->output_key,
                    .planes = {.layout = {.stride = signal->width,
                                          .plane = signal->width * signal->height,
                                          .planes = signal->planes},
                               .rect = mt_signal_frame(signal)},
                    .mirrors = mirrors};
    held.pool = cache->spare_bytes > 0 && size_of(&held) <= SMALL_PICTURE ? cache->pool : NULL;
    held.planes.data = held.pool ? mt_block_pool_take(held.pool, size_of(&held) / sizeof(float))
                                 : mt_pages_new(size_of(&held));
    if (held.planes.data)
        mt_mirrors_declare(mirrors, mt_host_bytes(held.planes.data, size_of(&held)),
                           is_resident ? MT_MIRRORS_RESIDENT : MT_MIRRORS_PICTURE);
    return held;
}

void mt_held_clear(mt_held *held)
{
    mt_mirrors_forget(held->mirrors, held->planes.data);
    if (held->pool)
        mt_block_pool_give_back(held->pool, held->planes.data);
    else
        mt_pages_free(held->planes.data, size_of(held));
}

static void clear_picture(void *held)
{
    mt_held_clear(held);
}

mt_cache *mt_cache_new(double spare_bytes)
{
    mt_cache *cache = g_new(mt_cache, 1);
    *cache = (mt_cache){.nodes = g_array_new(FALSE, FALSE, sizeof(cached_node)),
                        .pictures = g_array_new(FALSE, FALSE, sizeof(mt_held)),
                        .spare_bytes = spare_bytes,
                        .pool = mt_block_pool_new()};
    g_array_set_clear_func(cache->nodes, clear_node);
    g_array_set_clear_func(cache->pictures, clear_picture);
    return cache;
}

void mt_cache_free(mt_cache *cache)
{
    g_array_unref(cache->nodes);
    g_array_unref(cache->pictures);
    mt_block_pool_free(cache->pool);
    g_free(cache);
}

mt_node *mt_cache_find_node(mt_cache *cache, mt_key key)
{
    for (guint i = 0; i < cache->nodes->len; i++) {
        cached_node *cached = node_at(cache, i);
        if (mt_key_equal(cached->node->key, key)) {
            cached->is_used = TRUE;
            return cached->node;
        }
    }
    return NULL;
}

void mt_cache_add_node(mt_cache *cache, mt_node *node)
{
    const cached_node cached = {.node = node, .is_used = TRUE};
    g_array_append_val(cache->nodes, cached);
}

gboolean mt_cache_holds(const mt_cache *cache, int stage)
{
    for (guint i = 0; i < cache->pictures->len; i++)
        if (picture_at(cache, i)->stage == stage)
            return TRUE;
    return stage == 0;
}

mt_held mt_cache_latest(const mt_cache *cache)
{
    return cache->pictures->len ? *picture_at(cache, cache->pictures->len - 1) : (mt_held){0};
}

gboolean mt_cache_has_room(const mt_cache *cache)
{
    double size = 0;
    for (guint i = 0; i < cache->pictures->len; i++)
        size += (double)size_of(picture_at(cache, i));
    return size <= cache->spare_bytes;
}

void mt_cache_add_picture(mt_cache *cache, mt_held held)
{
    if (!mt_cache_has_room(cache))
        g_array_set_size(cache->pictures, cache->pictures->len - 1);
    g_array_append_val(cache->pictures, held);
}

void mt_cache_rename_latest(mt_cache *cache, int stage, mt_key key)
{
    mt_held *latest = picture_at(cache, cache->pictures->len - 1);
    latest->stage = stage;
    latest->key = key;
}

void mt_cache_drop_pictures_after(mt_cache *cache, int stage)
{
    while (mt_cache_latest(cache).stage > stage)
        g_array_set_size(cache->pictures, cache->pictures->len - 1);
}

void mt_cache_drop_from(mt_cache *cache, int stage)
{
    mt_cache_drop_pictures_after(cache, stage);
    for (guint i = cache->nodes->len; i-- > 0;)
        if (node_at(cache, i)->node->stage >= stage)
            g_array_remove_index(cache->nodes, i);
}

void mt_cache_collect(mt_cache *cache, const GPtrArray *chain)
{
    for (guint i = cache->pictures->len; i-- > 0;) {
        const mt_held *held = picture_at(cache, i);
        const mt_node *maker =
            held->stage <= (int)chain->len ? chain->pdata[held->stage - 1] : NULL;
        if (!maker || !mt_key_equal(maker->output_key, held->key))
            g_array_remove_index(cache->pictures, i);
    }
    for (guint i = cache->nodes->len; i-- > 0;)
        if (node_at(cache, i)->is_used)
            node_at(cache, i)->is_used = FALSE;
        else
            g_array_remove_index(cache->nodes, i);
}
