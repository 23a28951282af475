/* Non-local means with all offsets in one launch. The distances and the sums stay in local memory.
 * Candidates may lie far away, so the pixels themselves are left to the device's cache. */
#include "../group.h"

#include "nlmeans.h"

/* For the weights of one block along an offset. */
typedef struct {
    mt_rect block;
    mt_image distances, columns;
} nlm_side;

MT_INLINE nlm_side nlm_side_of(local float **memory, mt_rect block, int margin)
{
    const nlm_side side = {block, mt_block_image(memory, mt_block_grow(block, margin, margin), 1),
                           mt_block_image(memory, mt_block_grow(block, margin, 0), 1)};
    return side;
}

MT_INLINE void nlm_measure(const nlm_side *side, mt_buffer pixels, const nlm_pair_args *a)
{
    const mt_io io = {.out = side->distances};
    MT_FOR_OWN_PIXELS (io.out.rect, x, y)
        nlm_set_if_valid(io, a, x, y,
                         nlm_difference(mt_buffer_rgb(pixels, x, y),
                                        mt_buffer_rgb(pixels, x + a->offset.x, y + a->offset.y)));
}

MT_INLINE void nlm_sum_columns(const nlm_side *side, const nlm_pair_args *a)
{
    const mt_io io = {side->distances, side->columns};
    MT_FOR_OWN_PIXELS (io.out.rect, x, y)
        nlm_sum_down(io, a, x, y);
}

MT_INLINE float nlm_weight(const nlm_side *side, const nlm_pair_args *a, bool is_rough, int x,
                           int y)
{
    const mt_io io = {.in = side->columns, .aux = side->distances};
    const float exponent = nlm_exponent(io, a, x, y);
    return nlm_if_valid(a, x, y, is_rough ? mt_rough_decay2(exponent) : mt_decay2(exponent));
}

MT_INLINE void nlm_add_offset(mt_buffer pixels, const nlm_blocks_args *a, nlm_offset o,
                              mt_image sums, local float *memory)
{
    const mt_rect block = sums.rect,
                  behind = {block.x - o.x, block.y - o.y, block.width, block.height};
    const nlm_pair_args pair = {a->patch, o, a->is_rough ? nlm_pairs_in(a->frame, o) : pixels.rect};
    const nlm_side forth = nlm_side_of(&memory, block, a->patch.size / 2);
    const nlm_side back = nlm_side_of(&memory, behind, a->patch.size / 2);
    nlm_measure(&forth, pixels, &pair);
    nlm_measure(&back, pixels, &pair);
    MT_GROUP_WAIT();
    nlm_sum_columns(&forth, &pair);
    nlm_sum_columns(&back, &pair);
    MT_GROUP_WAIT();
    MT_FOR_OWN_PIXELS (block, x, y) {
        nlm_sums own = nlm_sums_at(sums, x, y);
        nlm_add(&own, nlm_weight(&forth, &pair, a->is_rough, x, y),
                mt_buffer_rgb(pixels, x + o.x, y + o.y),
                nlm_weight(&back, &pair, a->is_rough, x - o.x, y - o.y) * o.backward,
                mt_buffer_rgb(pixels, x - o.x, y - o.y));
        nlm_sums_set(sums, x, y, own);
    }
    MT_GROUP_WAIT();
}

/* `aux` lists the offsets, with a plane for each member. */
MT_INLINE void nlm_blocks(mt_buffers io, const nlm_blocks_args *a, mt_rect area,
                          local float *memory)
{
    const mt_rect block = mt_block_of(area, NLM_BLOCK_WIDTH, NLM_BLOCK_HEIGHT);
    const mt_image sums = mt_block_image(&memory, block, 4);
    MT_FOR_OWN_PIXELS (block, x, y) {
        const nlm_sums own = {mt_buffer_rgb(io.in, x, y), 1.0f};
        nlm_sums_set(sums, x, y, own);
    }
    for (int i = 0; i < io.aux.rect.width; i++)
        nlm_add_offset(io.in, a, nlm_offset_of(mt_buffer_rgb(io.aux, i, 0)), sums, memory);
    mt_block_store(sums, io.out, 0, area);
}
MT_GROUP_KERNEL(nlm_blocks, nlm_blocks_args,
                4 * NLM_BLOCK_WIDTH * NLM_BLOCK_HEIGHT +
                    4 * (NLM_BLOCK_WIDTH + NLM_BLOCK_PATCH) *
                        (NLM_BLOCK_HEIGHT + NLM_BLOCK_PATCH / 2))
