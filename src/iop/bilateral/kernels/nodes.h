/* The bilateral filter on a lattice of five dimensions, of which only the nodes next to a pixel
 * exist. Each site has a small hash table of its own nodes, and takes its pixels in reading order,
 * so no sum depends on a tile or a thread.
 *
 * `aux` has a row for each site. In plane 0 it holds the nodes' keys and then the table's slots;
 * the other two planes take turns to hold four sums for each node. Node 0 stands for all absent
 * ones: its sums are 0, and its key is the number of nodes. */
#pragma once

#include "kernels/filters/permutohedral.h"
#include "kernels/pass.h"

enum {
    NODE_DIMENSIONS = 5,
    NODE_SUMS = 4, /* red, green, blue and the weight */
};

typedef struct {
    mt_sites sites;
    mt_rect kept; /* the columns and rows that `aux` has */
    mt_rgb tolerance, per_tolerance;
    int capacity;  /* of a site, in nodes */
    int slot_bits; /* the first of a key name its slot */
    int direction; /* of the blur */
    int turn;      /* the plane with the latest sums */
} node_args;

/* A key is linear in the three coordinates of colour, which are digits to the base 1625. The factor
 * is Knuth's, and mixes them. */
MT_INLINE uint32_t node_key_step(int axis)
{
    const uint32_t digits[] = {0, 0, 1, 1625, 1625 * 1625};
    return digits[axis] * 0x9e3779b1U;
}

typedef struct {
    int site;
    uint32_t key;
    float weight;
} node_vertex;

MT_INLINE mt_simplex node_simplex(const node_args *a, mt_image picture, int x, int y)
{
    const mt_rgb range = mt_rgb_times(mt_rgb_at(picture, x, y), a->per_tolerance);
    return mt_simplex_around(&a->sites, x, y, mt_rgb_clamp(range, -1e6f, 1e6f));
}

MT_INLINE node_vertex node_vertex_of(const node_args *a, const mt_simplex *s, int vertex)
{
    uint32_t key = 0;
    MT_UNROLL
    for (int axis = 2; axis < NODE_DIMENSIONS; axis++)
        key += (uint32_t)s->first[axis] * node_key_step(axis) +
               (mt_vertex_steps(s, vertex, axis) ? node_key_step(axis) : 0);
    const node_vertex found = {mt_site_index(a->kept, mt_vertex_site(s, vertex)), key,
                               mt_vertex_weight(s, NODE_DIMENSIONS, vertex)};
    return found;
}

/* ---- A site's table ---- */

typedef struct {
    MT_GLOBAL uint32_t *keys;
    MT_GLOBAL uint16_t *slots;
    MT_GLOBAL float *sums;
    int slot_bits;
} node_table;

MT_INLINE node_table node_table_of(mt_image store, const node_args *a, int site)
{
    MT_GLOBAL uint32_t *keys = (MT_GLOBAL uint32_t *)mt_sample(store, 0, 0, site);
    const node_table table = {keys, (MT_GLOBAL uint16_t *)(keys + a->capacity),
                              mt_sample(store, a->turn, 0, site), a->slot_bits};
    return table;
}

MT_INLINE void node_clear(node_table t)
{
    t.keys[0] = 1;
    for (int slot = 0; slot < 1 << t.slot_bits; slot++)
        t.slots[slot] = 0;
    for (int i = 0; i < NODE_SUMS; i++)
        t.sums[i] = 0.0f;
}

/* A product, because a choice between its two causes would be mispredicted half the time. */
MT_INLINE bool node_is_another(node_table t, uint32_t node, uint32_t key)
{
    const uint64_t both = (uint64_t)node * (t.keys[node] ^ key);
    return both != 0;
}

/* The key's own, or the free one that it would get. */
MT_INLINE MT_GLOBAL uint16_t *node_slot(node_table t, uint32_t key)
{
    uint32_t slot = key >> (32 - t.slot_bits);
    while (node_is_another(t, t.slots[slot], key))
        slot = (slot + 1) & ((1U << t.slot_bits) - 1);
    return t.slots + slot;
}

typedef struct {
    float of[NODE_SUMS];
} node_sums;

MT_INLINE node_sums node_sums_at(node_table t, int node)
{
    return ((MT_GLOBAL const node_sums *)t.sums)[node];
}

MT_INLINE node_sums node_find(node_table t, uint32_t key)
{
    return node_sums_at(t, *node_slot(t, key));
}

MT_INLINE node_sums node_add(node_sums sums, float weight, node_sums more)
{
    MT_UNROLL
    for (int i = 0; i < NODE_SUMS; i++)
        sums.of[i] += weight * more.of[i];
    return sums;
}

/* ---- The three steps ---- */

MT_INLINE node_sums node_sums_of_pixel(mt_image picture, int x, int y)
{
    const mt_rgb p = mt_rgb_at(picture, x, y);
    const node_sums sums = {{p.r, p.g, p.b, 1.0f}};
    return sums;
}

/* A full table takes no further node. Nearly all of its pixels then differ too much to be mixed. */
MT_INLINE void node_splat(mt_image store, const node_args *a, node_vertex vertex, node_sums pixel)
{
    const node_table t = node_table_of(store, a, vertex.site);
    MT_GLOBAL node_sums *sums = (MT_GLOBAL node_sums *)t.sums;
    MT_GLOBAL uint16_t *slot = node_slot(t, vertex.key);
    const int node = *slot, count = (int)t.keys[0];
    if (node) {
        sums[node] = node_add(sums[node], vertex.weight, pixel);
    } else if (count < a->capacity) {
        sums[count] = node_add(sums[0], vertex.weight, pixel);
        t.keys[count] = vertex.key;
        t.keys[0]++;
        *slot = (uint16_t)count;
    }
}

MT_INLINE void node_gather(mt_io io, const node_args *a, int column, int row)
{
    const int site = mt_site_index(a->kept, mt_site_at(column, row));
    const mt_rect near = mt_site_pixels(&a->sites, mt_site_at(column, row)), all = io.in.rect;
    node_clear(node_table_of(io.aux, a, site));
    for (int y = mt_imax(near.y, all.y); y < mt_imin(near.y + near.height, all.y + all.height); y++)
        for (int x = mt_imax(near.x, all.x); x < mt_imin(near.x + near.width, all.x + all.width);
             x++) {
            const mt_simplex simplex = node_simplex(a, io.in, x, y);
            MT_UNROLL
            for (int i = -1; i < NODE_DIMENSIONS; i++) {
                const node_vertex vertex = node_vertex_of(a, &simplex, i);
                if (vertex.site == site)
                    node_splat(io.aux, a, vertex, node_sums_of_pixel(io.in, x, y));
            }
        }
}
MT_PASS(node_gather, node_args)

/* Every `stride`th node of a site. The weights are 1, 2, 1; their scale cancels in the end. */
MT_INLINE void node_blur_site(mt_image store, const node_args *a, mt_site site, int first,
                              int stride)
{
    const int index = mt_site_index(a->kept, site);
    const node_table own = node_table_of(store, a, index);
    const node_table before =
        node_table_of(store, a, mt_site_index(a->kept, mt_site_beside(site, a->direction, -1)));
    const node_table after =
        node_table_of(store, a, mt_site_index(a->kept, mt_site_beside(site, a->direction, 1)));
    MT_GLOBAL node_sums *blurred = (MT_GLOBAL node_sums *)mt_sample(store, 3 - a->turn, 0, index);
    uint32_t step = 0;
    MT_UNROLL
    for (int axis = 2; axis < NODE_DIMENSIONS; axis++)
        step += (uint32_t)mt_blur_step(a->direction, axis) * node_key_step(axis);
    if (first == 0)
        blurred[0] = node_sums_at(own, 0);
    const int count = (int)own.keys[0];
    for (int node = 1 + first; node < count; node += stride) {
        const node_sums sides = node_add(node_find(before, own.keys[node] - step), 1.0f,
                                         node_find(after, own.keys[node] + step));
        blurred[node] = node_add(sides, 2.0f, node_sums_at(own, node));
    }
}

enum {
    NODE_WORKERS = 32 /* the work-items that share a site */
};

MT_INLINE void node_blur(mt_io io, const node_args *a, int x, int row)
{
    node_blur_site(io.aux, a, mt_site_at(a->kept.x + x / NODE_WORKERS, row), x % NODE_WORKERS,
                   NODE_WORKERS);
}
MT_PASS(node_blur, node_args)

MT_INLINE node_sums node_slice_vertex(mt_image store, const node_args *a, node_sums so_far,
                                      node_vertex vertex)
{
    return node_add(so_far, vertex.weight,
                    node_find(node_table_of(store, a, vertex.site), vertex.key));
}

/* A mean cannot lie further than this from its pixel, unless two far colours have shared a key. */
MT_INLINE float node_mean(float own, float tolerance, float sum, float weight)
{
    const float mean = sum / weight;
    const bool is_near = (weight > 0.0f) & (mt_abs(mean - own) < 8.0f * tolerance);
    return is_near ? mean : own;
}

MT_INLINE void node_finish(mt_io io, const node_args *a, node_sums s, int x, int y)
{
    const mt_rgb own = mt_rgb_at(io.in, x, y);
    mt_rgb_set(io.out, x, y,
               mt_rgb_of(node_mean(own.r, a->tolerance.r, s.of[0], s.of[3]),
                         node_mean(own.g, a->tolerance.g, s.of[1], s.of[3]),
                         node_mean(own.b, a->tolerance.b, s.of[2], s.of[3])));
}

MT_INLINE void node_slice(mt_io io, const node_args *a, int x, int y)
{
    const mt_simplex simplex = node_simplex(a, io.in, x, y);
    node_sums sums = {{0.0f}};
    MT_UNROLL
    for (int i = -1; i < NODE_DIMENSIONS; i++)
        sums = node_slice_vertex(io.aux, a, sums, node_vertex_of(a, &simplex, i));
    node_finish(io, a, sums, x, y);
}
MT_PASS(node_slice, node_args)
