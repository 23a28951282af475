/* What lets a module run well on a GPU. None of it is needed for a right picture. */
#pragma once

#include "metol/tile.h"

G_BEGIN_DECLS

/* As mt_piece_table(), for a table that only passes and mt_tile_deposit() read and write. On a
 * device it never comes down, so the module's own code must not touch its samples. */
mt_image mt_piece_device_table(mt_piece *piece, mt_rect rect, int planes);

/* Whether the tile is on a device, where few, large launches are quickest. It is false on the CPU,
 * and in the rehearsal that counts the CPU's costs. */
gboolean mt_tile_has_groups(mt_tile *tile);

/* How many of an image's planes to give an MT_PLANE_PASS at a time. The CPU takes one through all
 * passes while it is in the cache. */
static inline int mt_planes_at_once(mt_tile *tile, mt_image image)
{
    return mt_tile_has_groups(tile) ? image.layout.planes : 1;
}

/* A kernel in which each work-group takes a block into local memory; see kernels/group.h. */
typedef struct {
    const char *program; /* found as mt_tile.program is */
    const char *name;
    int across, down; /* the numbers of blocks */
    int planes;       /* optional: each of so many gets blocks of its own */
} mt_blocks_launch;

/* Only if mt_tile_has_groups(). */
void mt_tile_launch_blocks(mt_tile *tile, mt_blocks_launch blocks, mt_rect area, mt_io io,
                           const void *args, gsize args_size);

static inline int mt_blocks_in(int length, int block)
{
    return (length + block - 1) / block;
}

G_END_DECLS
