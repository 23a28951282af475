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
