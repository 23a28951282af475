/* What a pipe has already worked out: committed nodes with their analyses, and held pictures.
 *
 * Each lies under a key that stands for all that precedes it. A changed edit is therefore just a
 * new chain, which finds its unchanged beginning here. The cache owns both, and keeps only what
 * the latest chain uses. */
#pragma once

#include "common/block_pool.h"
#include "pipe/mirrors.h"
#include "pipe/node.h"

/* A whole stage, as planes of floats, which may lie only in their mirror on a device. Stage 0 is
 * the photo itself, and has none. */
typedef struct {
    int stage;
    mt_key key;
    mt_image planes;
    mt_mirrors *mirrors;
    mt_block_pool *pool; /* that the planes are from, or NULL */
} mt_held;

typedef struct mt_cache mt_cache;

/* For that cache. Without planes if there is no memory for them. */
mt_held mt_held_new(const mt_cache *cache, const mt_node *maker, mt_mirrors *mirrors,
                    gboolean is_resident);
void mt_held_clear(mt_held *held);

/* Beside the latest picture, it keeps up to `spare_bytes` of earlier ones. */
mt_cache *mt_cache_new(double spare_bytes);
void mt_cache_free(mt_cache *cache);

/* NULL if there is none. Both calls mark the node as used. */
mt_node *mt_cache_find_node(mt_cache *cache, mt_key key);
void mt_cache_add_node(mt_cache *cache, mt_node *node);

gboolean mt_cache_holds(const mt_cache *cache, int stage);
/* The latest stage that it holds, where tiles begin. */
mt_held mt_cache_latest(const mt_cache *cache);
/* Takes a stage after the latest. */
void mt_cache_add_picture(mt_cache *cache, mt_held held);
/* Whether the latest picture would stay if another were added. */
gboolean mt_cache_has_room(const mt_cache *cache);
/* Says that the latest picture has been turned into that of a later stage. */
void mt_cache_rename_latest(mt_cache *cache, int stage, mt_key key);

/* Frees the pictures of later stages. */
void mt_cache_drop_pictures_after(mt_cache *cache, int stage);
/* Frees the nodes from a stage on, since they may point into each other, and their pictures. */
void mt_cache_drop_from(mt_cache *cache, int stage);
/* Frees the nodes that were not used since the last call, and the pictures that are not the output
 * of a node in `chain`. */
void mt_cache_collect(mt_cache *cache, const GPtrArray *chain);
