/* The undecimated B-spline wavelet transform. A module's program includes "filters/wavelets.cl". */
#pragma once

#include "kernels/filters/wavelets.h"
#include "metol/device.h"

/* How far scales 0 .. count - 1 reach together. */
static inline int mt_wavelet_reach(int count)
{
    return (2 << MAX(count, 0)) - 2;
}

/* The standard deviation of the blurs up to and including a scale. */
double mt_wavelet_sigma(int scale);

/* Where a scale of a piece's input lies on darktable's graphs: 1 at the finest, 0 at the coarsest
 * that the picture gets, which is no more than `most`, and below 0 past it. */
double mt_wavelet_place(const mt_signal *signal, double zoom, int scale, int most);

/* A scale's taps in a plain image. Any spacing beyond its size would repeat the same edges. */
static inline mt_taps mt_wavelet_taps(int scale, mt_rect rect)
{
    return (mt_taps){MIN(1 << scale, rect.width), MIN(1 << scale, rect.height), rect.y,
                     rect.y + rect.height - 1, rect.height};
}

/* The latest rows of an area, perhaps with a margin to either side. */
typedef struct {
    mt_image rows;
    mt_rect area;
} mt_ring;

/* Rows that lie together in a ring, under their own coordinates and with their margins. */
static inline mt_image mt_ring_rows(const mt_ring *ring, mt_rect part)
{
    const mt_rect held = ring->rows.rect;
    const mt_rect slots = {held.x, held.y + (part.y - held.y) % MAX(held.height, 1), held.width,
                           part.height};
    return mt_image_move(mt_image_crop(ring->rows, slots),
                         (mt_rect){held.x, part.y, held.width, part.height});
}

/* A scale's taps in ring->rows. */
static inline mt_taps mt_ring_taps(const mt_ring *ring, int scale)
{
    mt_taps taps = mt_wavelet_taps(scale, ring->area);
    taps.ring = ring->rows.rect.height;
    return taps;
}

/* One scale's blur of each plane of `out`, no lower than `least`; `out` may be the memory of `in`.
 * in.rect holds out.rect and 2 << scale around it as far as the picture goes, and no further:
 * there, its edge is repeated. */
void mt_wavelet_blur(mt_tile *tile, mt_target target, int scale, float least, mt_image in,
                     mt_image out);
/* The same into other memory, and within out.rect `in` becomes the band, in - out. */
void mt_wavelet_split(mt_tile *tile, mt_target target, int scale, float least, mt_image in,
                      mt_image out);

/* As mt_tile_launch_blocks() over io.out.rect, for a kernel whose blocks are the combs of
 * kernels/filters/comb.h. It counts the blocks. */
void mt_wavelet_launch(mt_tile *tile, mt_blocks_launch blocks, mt_io io, const mt_taps *taps,
                       const void *args, gsize args_size);
