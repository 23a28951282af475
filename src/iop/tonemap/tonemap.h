/* Durand and Dorsey's tone mapping (2002): a bilateral filter parts log luminance into a base,
 * which is compressed, and detail. The filter's lattice has a row for each site, with a sum and a
 * weight for each level of luminance. Only a node that has a weight takes part in the blur. */
#pragma once

#include "kernels/filters/permutohedral.h"
#include "kernels/pair.h"
#include "kernels/pass.h"

enum {
    TONEMAP_DIMENSIONS = 3,
    TONEMAP_LEVELS = 66, /* they span the luminances below, with an empty one at each end */
    TONEMAP_LOWEST = -36,
};

#define TONEMAP_DARKEST 1e-6f
#define TONEMAP_BRIGHTEST 5e4f
#define TONEMAP_SIGMA 0.4f /* of the natural logarithm */

typedef struct {
    mt_sites sites;
    mt_rect kept;  /* the columns and rows of the lattice */
    int step;      /* pixels from one sample to the next */
    int direction; /* of the blur */
    float base_gain;
} tonemap_args;

MT_INLINE float tonemap_log(mt_rgb p)
{
    const float luminance = mt_dot(p, mt_rgb_of(0.2126f, 0.7152f, 0.0722f));
    return 0.693147181f * mt_log2(mt_clamp(luminance, TONEMAP_DARKEST, TONEMAP_BRIGHTEST));
}

MT_INLINE void tonemap_sample(mt_io io, const int *step, int x, int y)
{
    mt_set(io.out, 0, x, y, tonemap_log(mt_rgb_at(io.in, x * *step, y * *step)));
}
MT_PASS(tonemap_sample, int)

/* The third coordinate of a site's level 0. */
MT_INLINE int tonemap_ground(mt_site site)
{
    return (int)((uint32_t)(site.u + site.v + 30) / 3) - 10 + TONEMAP_LOWEST;
}

MT_INLINE mt_simplex tonemap_simplex(const tonemap_args *a, float logarithm, int x, int y)
{
    return mt_simplex_around(&a->sites, x, y,
                             mt_rgb_of(logarithm * (1.0f / TONEMAP_SIGMA), 0.0f, 0.0f));
}

typedef struct {
    int site, offset; /* the row, and the place of its sum there */
    float weight;
} tonemap_node;

MT_INLINE tonemap_node tonemap_node_of(const tonemap_args *a, const mt_simplex *s, int vertex)
{
    const mt_site site = mt_vertex_site(s, vertex);
    const tonemap_node node = {mt_site_index(a->kept, site),
                               2 * (mt_vertex_coordinate(s, vertex, 2) - tonemap_ground(site)),
                               mt_vertex_weight(s, TONEMAP_DIMENSIONS, vertex)};
    return node;
}

MT_INLINE void tonemap_splat(mt_image lattice, tonemap_node node, float logarithm)
{
    *mt_sample(lattice, 0, node.offset, node.site) += node.weight * logarithm;
    *mt_sample(lattice, 0, node.offset + 1, node.site) += node.weight;
}

/* `in` has the samples. */
MT_INLINE void tonemap_gather(mt_io io, const tonemap_args *a, int column, int row)
{
    const mt_site site = mt_site_at(column, row);
    const mt_rect near = mt_site_pixels(&a->sites, site), all = io.in.rect;
    const int right = mt_imin((near.x + near.width) / a->step + 1, all.x + all.width);
    const int bottom = mt_imin((near.y + near.height) / a->step + 1, all.y + all.height);
    for (int y = mt_imax(near.y / a->step, all.y); y < bottom; y++)
        for (int x = mt_imax(near.x / a->step, all.x); x < right; x++) {
            const float logarithm = mt_at(io.in, 0, x, y);
            const mt_simplex simplex = tonemap_simplex(a, logarithm, x * a->step, y * a->step);
            MT_UNROLL
            for (int i = -1; i < TONEMAP_DIMENSIONS; i++) {
                const tonemap_node node = tonemap_node_of(a, &simplex, i);
                const mt_site at = mt_vertex_site(&simplex, i);
                if (at.u == site.u && at.v == site.v)
                    tonemap_splat(io.out, node, logarithm);
            }
        }
}
MT_PASS(tonemap_gather, tonemap_args)

MT_INLINE MT_GLOBAL const float *tonemap_beside(mt_image lattice, const tonemap_args *a,
                                                mt_site site, int sign)
{
    const mt_site other = mt_site_beside(site, a->direction, sign);
    const int shift =
        sign * mt_blur_step(a->direction, 2) + tonemap_ground(site) - tonemap_ground(other);
    return mt_sample(lattice, 0, 2 * shift, mt_site_index(a->kept, other));
}

/* The weights are 1, 2, 1; their scale cancels in the end. */
MT_INLINE void tonemap_blur(mt_io io, const tonemap_args *a, int column, int row)
{
    const mt_site site = mt_site_at(column, row);
    const int index = mt_site_index(a->kept, site);
    MT_GLOBAL const float *before = tonemap_beside(io.in, a, site, -1),
                          *after = tonemap_beside(io.in, a, site, 1);
    MT_GLOBAL const float *own = mt_sample(io.in, 0, 0, index);
    MT_GLOBAL float *blurred = mt_sample(io.out, 0, 0, index);
    for (int i = 2; i < 2 * (TONEMAP_LEVELS - 1); i += 2) {
        const float sum = before[i] + after[i] + 2.0f * own[i],
                    weight = before[i + 1] + after[i + 1] + 2.0f * own[i + 1];
        const bool exists = own[i + 1] > 0.0f;
        blurred[i] = exists ? sum : 0.0f;
        blurred[i + 1] = exists ? weight : 0.0f;
    }
}
MT_PASS(tonemap_blur, tonemap_args)

/* A pixel that is like no sample near it is its own base. */
MT_INLINE void tonemap_compress(mt_io io, const tonemap_args *a, int x, int y)
{
    const mt_rect domain = a->sites.domain;
    const mt_rgb p = mt_rgb_at(io.in, x, y);
    const float logarithm = tonemap_log(p);
    const mt_simplex simplex =
        tonemap_simplex(a, logarithm, mt_iclamp(x, domain.x, domain.x + domain.width - 1),
                        mt_iclamp(y, domain.y, domain.y + domain.height - 1));
    float total = 1e-12f, sum = total * logarithm;
    MT_UNROLL
    for (int i = -1; i < TONEMAP_DIMENSIONS; i++) {
        const tonemap_node node = tonemap_node_of(a, &simplex, i);
        const mt_pair sums =
            mt_pair_at(mt_sample(io.aux, 0, 0, 0), node.site * io.aux.layout.stride + node.offset);
        sum += node.weight * sums.first;
        total += node.weight * sums.second;
    }
    mt_rgb_set(io.out, x, y, mt_scale(p, mt_exp(logarithm + a->base_gain * (sum / total) - 1.0f)));
}
MT_PASS(tonemap_compress, tonemap_args)
