#include "host.h"
#include "plane_pass.h"

/* ---- Edges ---- */

/* The work-items count through the rows above the picture, those below, and then the sides. */
MT_INLINE void mt_continue_rim(mt_io io, const mt_edge_args *a, int column, int row)
{
    const mt_rect all = io.out.rect;
    const int above = mt_iclamp(-all.y, 0, all.height), left = mt_iclamp(-all.x, 0, all.width);
    const int rows = mt_iclamp(a->height - all.y, 0, all.height) - above;
    const int columns = mt_iclamp(a->width - all.x, 0, all.width) - left;
    const int index = row * MT_RIM_ROW + column, in_sides = index - (all.height - rows) * all.width;
    const int sides = all.width - columns;
    if (in_sides < 0) {
        const int y = index / all.width;
        mt_continue_edge(io, a, all.x + index % all.width, all.y + y + (y < above ? 0 : rows));
    } else if (in_sides < rows * sides) {
        const int x = in_sides % sides;
        mt_continue_edge(io, a, all.x + x + (x < left ? 0 : columns),
                         all.y + above + in_sides / sides);
    }
}
MT_PASS(mt_continue_rim, mt_edge_args)

/* ---- Transfers. `aux` holds interleaved pixels that cover its rectangle. ---- */

/* As mt_sample_type. */
enum {
    U8,
    U16,
    FLOAT
};

MT_INLINE int interleaved_index(mt_image pixels, int x, int y)
{
    return ((y - pixels.rect.y) * pixels.rect.width + x - pixels.rect.x) * pixels.layout.planes;
}

MT_INLINE void mt_load(mt_io io, const mt_transfer_args *a, int x, int y)
{
    const int first = interleaved_index(io.aux, mt_edge_source(x, a->rule.width, a->rule.period),
                                        mt_edge_source(y, a->rule.height, a->rule.period));
    for (int c = 0; c < io.out.layout.planes; c++) {
        if (a->type == U8)
            mt_set(io.out, c, x, y, ((global uchar *)io.aux.data)[first + c]);
        else if (a->type == U16)
            mt_set(io.out, c, x, y, ((global ushort *)io.aux.data)[first + c]);
        else
            mt_set(io.out, c, x, y, io.aux.data[first + c]);
    }
}
MT_PASS(mt_load, mt_transfer_args)

MT_INLINE void mt_store(mt_io io, const mt_transfer_args *a, int x, int y)
{
    const int first = interleaved_index(io.aux, x, y);
    for (int c = 0; c < io.in.layout.planes; c++) {
        const float value = mt_at(io.in, c, x, y);
        if (a->type == U8)
            ((global uchar *)io.aux.data)[first + c] = mt_quantise(value, 255.0f);
        else if (a->type == U16)
            ((global ushort *)io.aux.data)[first + c] = mt_quantise(value, 65535.0f);
        else
            io.aux.data[first + c] = mt_finite(value);
    }
}
MT_PASS(mt_store, mt_transfer_args)

MT_INLINE void mt_load_plane(mt_io io, const mt_edge_args *a, int x, int y)
{
    mt_set(io.out, 0, x, y,
           mt_at(io.in, 0, mt_edge_source(x, a->width, a->period),
                 mt_edge_source(y, a->height, a->period)));
}
MT_PLANE_PASS(mt_load_plane, mt_edge_args)

MT_INLINE void mt_store_plane(mt_io io, const int *keeps_bits, int x, int y)
{
    const float value = mt_at(io.in, 0, x, y);
    mt_set(io.out, 0, x, y, *keeps_bits ? value : mt_finite(value));
}
MT_PLANE_PASS(mt_store_plane, int)

/* ---- Tallies. `aux` holds an mt_tally for each bin, as four words. ---- */

/* A 64-bit sum from the 32-bit atomics that every device has. Whoever overflows the low word
 * carries into the high one, so the total is right in any order. It is a macro because the words
 * may be local or global. */
#define ADD_WIDE(words, amount)                                    \
    do {                                                           \
        const long amount_ = (amount);                             \
        const uint low_ = (uint)amount_;                           \
        const uint carry_ = atomic_add(words, low_) + low_ < low_; \
        const uint high_ = (uint)(amount_ >> 32) + carry_;         \
        if (high_)                                                 \
            atomic_add((words) + 1, high_);                        \
    } while (0)

/* Or -1. */
MT_INLINE int bin_at(mt_image votes, int bins, int x, int y)
{
    const float bin = mt_at(votes, 0, x, y);
    return bin >= 0.0f && bin < (float)bins ? (int)bin : -1;
}

MT_INLINE long units_at(mt_image votes, int x, int y)
{
    return votes.layout.planes > 1 ? mt_tally_units(mt_at(votes, 1, x, y)) : 0;
}

MT_INLINE void add_to_total(mt_image tallies, int bin, uint count, long sum)
{
    volatile global uint *words = (volatile global uint *)tallies.data + 4 * bin;
    ADD_WIDE(words, count);
    if (sum)
        ADD_WIDE(words + 2, sum);
}

MT_INLINE void mt_tally(mt_io io, const int *bins, int x, int y)
{
    const int bin = bin_at(io.in, *bins, x, y);
    if (bin >= 0)
        add_to_total(io.aux, bin, 1, units_at(io.in, x, y));
}
MT_PASS(mt_tally, int)

/* A bin of a work-group's has three words: the count, and then the sum. */
MT_INLINE void add_to_group(volatile local uint *words, int bin, uint count, long sum)
{
    if (bin < 0)
        return;
    atomic_add(words + 3 * bin, count);
    if (sum)
        ADD_WIDE(words + 3 * bin + 1, sum);
}

/* A work-item adds up a run of votes for one bin before it goes there, as the CPU does. */
kernel void mt_tally_blocks_kernel(MT_KERNEL_PARAMETERS(int))
{
    local uint words[3 * MT_LOCAL_BINS];
    const mt_io io = MT_KERNEL_IO;
    const int bins = args, own = get_local_id(0), items = get_local_size(0);
    for (int i = own; i < 3 * bins; i += items)
        words[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    int last = -1;
    uint count = 0;
    long sum = 0;
    for (int i = own; i < MT_TALLY_BLOCK * MT_TALLY_BLOCK; i += items) {
        const int x = (int)get_group_id(0) * MT_TALLY_BLOCK + i % MT_TALLY_BLOCK;
        const int y = (int)get_global_id(1) * MT_TALLY_BLOCK + i / MT_TALLY_BLOCK;
        const int bin =
            x < area.width && y < area.height ? bin_at(io.in, bins, area.x + x, area.y + y) : -1;
        if (bin < 0)
            continue;
        if (bin != last) {
            add_to_group(words, last, count, sum);
            last = bin;
            sum = count = 0;
        }
        count++;
        sum += units_at(io.in, area.x + x, area.y + y);
    }
    add_to_group(words, last, count, sum);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int bin = own; bin < bins; bin += items)
        if (words[3 * bin])
            add_to_total(io.aux, bin, words[3 * bin],
                         (long)upsample(words[3 * bin + 2], words[3 * bin + 1]));
}
