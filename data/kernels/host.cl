#include "host.h"

MT_STEP_KERNEL(mt_continue_edge, mt_edge_args)

/* As mt_sample_type. */
enum {
    U8,
    U16,
    FLOAT
};

/* `aux` holds interleaved pixels that cover aux_rect. */
typedef struct {
    int type;
} transfer_args;

MT_INLINE int interleaved_index(mt_image pixels, int x, int y)
{
    return ((y - pixels.rect.y) * pixels.rect.width + x - pixels.rect.x) * pixels.layout.planes;
}

MT_INLINE void mt_load(mt_io io, const transfer_args *a, int x, int y)
{
    const int first = interleaved_index(io.aux, x, y);
    for (int c = 0; c < io.out.layout.planes; c++) {
        if (a->type == U8)
            mt_set(io.out, c, x, y, ((global uchar *)io.aux.data)[first + c]);
        else if (a->type == U16)
            mt_set(io.out, c, x, y, ((global ushort *)io.aux.data)[first + c]);
        else
            mt_set(io.out, c, x, y, io.aux.data[first + c]);
    }
}

MT_INLINE void mt_store(mt_io io, const transfer_args *a, int x, int y)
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

MT_INLINE void mt_store_as_is(mt_io io, const transfer_args *a, int x, int y)
{
    io.aux.data[interleaved_index(io.aux, x, y)] = mt_at(io.in, 0, x, y);
}

MT_STEP_KERNEL(mt_store_as_is, transfer_args)
MT_STEP_KERNEL(mt_load, transfer_args)
MT_STEP_KERNEL(mt_store, transfer_args)

/* A 64-bit sum from the 32-bit atomics that every device has. Whoever overflows the low word
 * carries into the high one, so the total is right in any order. */
MT_INLINE void add_wide(volatile global uint *words, long amount)
{
    const uint low = (uint)amount;
    const uint carry = atomic_add(&words[0], low) + low < low;
    const uint high = (uint)(amount >> 32) + carry;
    if (high)
        atomic_add(&words[1], high);
}

/* `aux` holds an mt_tally for each of *bins. */
MT_INLINE void mt_tally(mt_io io, const int *bins, int x, int y)
{
    const float bin = mt_at(io.in, 0, x, y);
    if (!(bin >= 0.0f && bin < (float)*bins))
        return;
    volatile global uint *tally = (volatile global uint *)io.aux.data + 4 * (int)bin;
    add_wide(tally, 1);
    if (io.in.layout.planes > 1)
        add_wide(tally + 2, mt_tally_units(mt_at(io.in, 1, x, y)));
}

MT_STEP_KERNEL(mt_tally, int)
