/* A narrow blur along both axes at once. */
#include "../group.h"

#include "blur.h"

MT_INLINE void blur_blocks(mt_buffers io, const blur_args *a, mt_rect area, local float *memory)
{
    const mt_rect block = mt_block_of(area, BLUR_BLOCK_WIDTH, BLUR_BLOCK_HEIGHT);
    const mt_image in = mt_block_image(&memory, mt_block_grow(block, a->radius, a->radius), 1);
    const mt_image wide = mt_block_image(&memory, mt_block_grow(block, a->radius, 0), 1);
    const mt_image out = {in.data, in.layout, block};
    const mt_io down = {in, wide}, across = {wide, out};
    mt_block_load(in, io.in, MT_BLOCK_PLANE);
    MT_GROUP_STEP(blur_down, wide.rect, down, a);
    MT_GROUP_STEP(blur_across, block, across, a);
    mt_block_store(out, io.out, MT_BLOCK_PLANE, area);
}
MT_GROUP_KERNEL(blur_blocks, blur_args,
                2 * (BLUR_BLOCK_WIDTH + 2 * BLUR_BLOCK_RADIUS) *
                    (BLUR_BLOCK_HEIGHT + BLUR_BLOCK_RADIUS))
