#include "pipe/discarding.h"

#include "common/pages.h"
#include "pipe/pull.h"

typedef struct {
    int unfinished; /* tiles */
    int first_read; /* of the held rows, by these tiles or any below them */
} tile_row;

struct mt_discarder {
    mt_image held;
    int tile_height, count;
    GMutex lock; /* for the rest */
    int current; /* the first row of tiles that is unfinished */
    tile_row rows[];
};

mt_discarder *mt_discarder_new(const mt_pipe *pipe, const mt_pass *pass, mt_tiling tiling)
{
    const mt_rect all = pass->area;
    const int count = (all.height + tiling.height - 1) / tiling.height;
    mt_discarder *d = g_malloc0(sizeof *d + count * sizeof(tile_row));
    d->held = mt_cache_latest(pipe->cache).planes;
    d->tile_height = tiling.height;
    d->count = count;
    g_mutex_init(&d->lock);
    for (int i = count - 1, first = d->held.rect.height; i >= 0; i--) {
        for (int x = 0; x < all.width; x += tiling.width) {
            const mt_rect tile = mt_rect_intersect(
                all, (mt_rect){x, i * tiling.height, tiling.width, tiling.height});
            first = mt_imin(first, mt_pull_source(pipe, pass->stage, tile, MT_EDGE_REPEAT).y);
            d->rows[i].unfinished++;
        }
        d->rows[i].first_read = first;
    }
    return d;
}

void mt_discarder_free(mt_discarder *discarder)
{
    g_mutex_clear(&discarder->lock);
    g_free(discarder);
}

/* How many held rows are now of no use, or 0 if they are no more than before. */
static int count_tile(mt_discarder *d, int top)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&d->lock);
    const int before = d->current;
    d->rows[top / d->tile_height].unfinished--;
    while (d->current + 1 < d->count && d->rows[d->current].unfinished == 0)
        d->current++;
    return d->current > before ? d->rows[d->current].first_read : 0;
}

void mt_discarder_finish_tile(mt_discarder *discarder, int top)
{
    const mt_image held = discarder->held;
    const int rows = count_tile(discarder, top);
    for (int plane = 0; rows > 0 && plane < held.layout.planes; plane++)
        mt_pages_discard(mt_sample(held, plane, 0, 0), sizeof(float) * held.layout.stride * rows);
}
