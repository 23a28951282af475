/* All of RCD in one launch: a work-group takes its block through the steps as the CPU does a tile.
 * `area` is in pixels. */
#include "kernels/group.h"

#include "rcd.h"

#define RCD_GROUP_STEP(step, more_pairs, more_rows) \
    MT_GROUP_STEP(step, mt_block_grow(pairs, more_pairs, more_rows), work, a);

MT_INLINE void rcd_blocks(mt_buffers io, const bayer_args *a, mt_rect area, local float *memory)
{
    const mt_rect first = {area.x >> 1, area.y}, pairs = mt_block_of(first, RCD_BLOCK, RCD_BLOCK);
    const mt_io work = {
        .aux = mt_block_image(&memory, mt_block_grow(pairs, RCD_PAIRS, RCD_ROWS), RCD_PLANES)};
    const mt_rect all = work.aux.rect;
    const mt_rect sites = {2 * all.x, all.y, 2 * all.width, all.height};
    MT_FOR_OWN_PIXELS (sites, x, y)
        bayer_sort(work.aux, a, x >> 1, y, x & 1, mt_buffer_at(io.in, 0, x, y));
    MT_GROUP_WAIT();

    RCD_STEPS(RCD_GROUP_STEP)

    const mt_rect pixels = {2 * pairs.x, pairs.y, 2 * RCD_BLOCK, RCD_BLOCK};
    MT_FOR_OWN_PIXELS (pixels, x, y)
        for (int colour = 0; colour < 3 && mt_is_within(area, x, y); colour++)
            *mt_buffer_sample(io.out, colour, x, y) =
                bayer_result(work.aux, a, bayer_plane_for(a, colour, x, y), x >> 1, y);
}
MT_GROUP_KERNEL(rcd_blocks, bayer_args,
                (RCD_BLOCK + 2 * RCD_PAIRS) * (RCD_BLOCK + 2 * RCD_ROWS) * RCD_PLANES)
