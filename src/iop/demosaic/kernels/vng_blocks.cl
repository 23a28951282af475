/* VNG with the mosaic, and on X-Trans the linear interpolation, in local memory. */
#include "kernels/group.h"

#include "vng.h"

enum {
    VNG_FLOATS = (VNG_BLOCK + 4) * (VNG_BLOCK + 4) /* of a plane */
};

MT_INLINE mt_io vng_take(mt_rect area, local float **memory)
{
    const mt_rect block = mt_block_of(area, VNG_BLOCK, VNG_BLOCK);
    const mt_io own = {mt_block_image(memory, mt_block_grow(block, 2, 2), 1),
                       mt_block_image(memory, block, 3)};
    return own;
}

MT_INLINE void vng4_blocks(mt_buffers io, const mt_cfa *cfa, mt_rect area, local float *memory)
{
    const mt_io own = vng_take(area, &memory);
    mt_block_load(own.in, io.in, 0);
    MT_GROUP_STEP(vng4_interpolate, own.out.rect, own, cfa);
    mt_block_store(own.out, io.out, 0, area);
}
MT_GROUP_KERNEL(vng4_blocks, mt_cfa, 4 * VNG_FLOATS)

MT_INLINE void vng_blocks(mt_buffers io, const mt_cfa *cfa, mt_rect area, local float *memory)
{
    mt_io own = vng_take(area, &memory);
    mt_block_load(own.in, io.in, 0);
    own.aux = mt_block_image(&memory, mt_block_grow(own.out.rect, 1, 1), 3);
    const mt_io linear = {own.in, own.aux};
    MT_GROUP_STEP(vng_linear, own.aux.rect, linear, cfa);
    MT_GROUP_STEP(vng_interpolate, own.out.rect, own, cfa);
    mt_block_store(own.out, io.out, 0, area);
}
MT_GROUP_KERNEL(vng_blocks, mt_cfa, 7 * VNG_FLOATS)
