#include "pipe/discarding.h"

#include "common/pages.h"
#include "metol/device.h"
#include "pipe/pull.h"

typedef struct {
    int unfinished; /* tiles */
    int first_read; /* of the held rows, by these tiles or any below them */
} tile_row;

struct mt_discarder {
    mt_image held;
    int tile_height, count;
    int lead;    /* in rows of tiles: how far the others may get ahead of a slow thread */
    GMutex lock; /* for the rest */
    GCond has_advanced;
    int current; /* the first row of tiles that is unfinished */
    tile_row rows[];
};

mt_discarder *mt_discarder_new(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling)
{
    const mt_rect all = pass->area;
    const int count = mt_blocks_in(all.height, tiling.height);
    mt_discarder *d = g_malloc0(sizeof *d + count * sizeof(tile_row));
    d->held = mt_cache_latest(pipe->cache).planes;
    d->tile_height = tiling.height;
    d->count = count;
    const int across = mt_blocks_in(all.width, tiling.width);
    d->lead = 2 * pipe->context->threads / across + 1;
    g_mutex_init(&d->lock);
    g_cond_init(&d->has_advanced);
    for (int i = count - 1, first = d->held.rect.height; i >= 0; i--) {
        for (int x = 0; x < all.width; x += tiling.width) {
            const mt_rect tile = mt_rect_intersect(
                all, (mt_rect){x, i * tiling.height, tiling.width, tiling.height});
            first = mt_imin(first, mt_pull_source(pipe, pass->stage, tile, MT_EDGE_REPEAT).y);
        }
        d->rows[i] = (tile_row){.unfinished = across, .first_read = first};
    }
    return d;
}

void mt_discarder_free(mt_discarder *discarder)
{
    g_cond_clear(&discarder->has_advanced);
    g_mutex_clear(&discarder->lock);
    g_free(discarder);
}

void mt_discarder_await_tile(mt_discarder *discarder, int top)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&discarder->lock);
    while (top / discarder->tile_height > discarder->current + discarder->lead)
        g_cond_wait(&discarder->has_advanced, &discarder->lock);
}

/* How many held rows are now of no use, or 0 if they are no more than before. */
static int count_tile(mt_discarder *d, int top)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&d->lock);
    const int before = d->current;
    d->rows[top / d->tile_height].unfinished--;
    while (d->current + 1 < d->count && d->rows[d->current].unfinished == 0)
        d->current++;
    if (d->current == before)
        return 0;
    g_cond_broadcast(&d->has_advanced);
    return d->rows[d->current].first_read;
}

void mt_discarder_finish_tile(mt_discarder *discarder, int top)
{
    const mt_image held = discarder->held;
    const int rows = count_tile(discarder, top);
    for (int plane = 0; rows > 0 && plane < held.layout.planes; plane++)
        mt_pages_discard(mt_sample(held, plane, 0, 0), sizeof(float) * held.layout.stride * rows);
}
