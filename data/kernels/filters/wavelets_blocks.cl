/* A scale's blur along both axes at once. */
#include "../group.h"

#include "comb.h"

MT_INLINE void wavelet_blocks(mt_buffers io, const wavelet_args *a, mt_rect area,
                              local float *memory)
{
    const mt_comb comb = mt_comb_of(area, &a->taps);
    const wavelet_args args = {comb.local_taps, a->least};
    const mt_image in = mt_comb_load(&comb, &memory, io.in, MT_BLOCK_PLANE, 1);
    const mt_io down = {in, mt_block_image(&memory, mt_block_grow(in.rect, 0, -2), 1)};
    MT_GROUP_STEP(wavelet_down, down.out.rect, down, &args);

    const mt_io across = {down.out, in};
    MT_FOR_OWN_PIXELS (comb.rect, column, row) {
        wavelet_across(across, &args, column, row);
        if (mt_comb_owns(&comb, column, row))
            *mt_buffer_sample(io.out, MT_BLOCK_PLANE, mt_comb_x(&comb, column),
                              mt_comb_y(&comb, row)) = mt_at(in, 0, column, row);
    }
}
MT_GROUP_KERNEL(wavelet_blocks, wavelet_args, 2 * COMB_FLOATS)
