#include "sparse.h"

#include "metol/tile.h"

#include "kernels/nodes.h"

enum {
    RUN = 64,            /* pixels */
    LARGEST_PART = 2056, /* along a side; a tile of 2048 may have a few columns more */
    VERTICES = NODE_DIMENSIONS + 1,
};

/* ---- On the CPU, a run of pixels is located with vectors, and then looked up one by one. ---- */

typedef struct {
    int site[VERTICES][RUN];
    uint32_t key[VERTICES][RUN];
    float weight[VERTICES][RUN];
} located_run;

static void locate(located_run *run, node_args args, mt_image picture, mt_rect pixels)
{
    MT_FOR_EACH_COLUMN (((mt_rect){.width = pixels.width}), i) {
        const mt_simplex simplex = node_simplex(&args, picture, pixels.x + i, pixels.y);
        MT_UNROLL
        for (int k = 0; k < VERTICES; k++) {
            const node_vertex vertex = node_vertex_of(&args, &simplex, k - 1);
            run->site[k][i] = vertex.site;
            run->key[k][i] = vertex.key;
            run->weight[k][i] = vertex.weight;
        }
    }
}

MT_INLINE node_vertex vertex_in(const located_run *run, int k, int i)
{
    return (node_vertex){run->site[k][i], run->key[k][i], run->weight[k][i]};
}

static mt_rect run_at(mt_rect all, int start, int y)
{
    return (mt_rect){all.x + start, y, MIN(all.width - start, RUN), 1};
}

static void gather_on_cpu(mt_io io, node_args args)
{
    for (int site = 0; site < io.aux.rect.height; site++)
        node_clear(node_table_of(io.aux, &args, site));
    located_run run;
    MT_FOR_EACH_ROW (io.in.rect, y)
        for (int start = 0; start < io.in.rect.width; start += RUN) {
            const mt_rect pixels = run_at(io.in.rect, start, y);
            locate(&run, args, io.in, pixels);
            for (int i = 0; i < pixels.width; i++) {
                const node_sums pixel = node_sums_of_pixel(io.in, pixels.x + i, y);
                MT_UNROLL
                for (int k = 0; k < VERTICES; k++)
                    node_splat(io.aux, &args, vertex_in(&run, k, i), pixel);
            }
        }
}

static void blur_on_cpu(mt_image store, node_args args, mt_rect sites)
{
    MT_FOR_EACH_ROW (sites, row)
        for (int column = sites.x; column < sites.x + sites.width; column++)
            node_blur_site(store, &args, mt_site_at(column, row), 0, 1);
}

static void slice_on_cpu(mt_io io, node_args args)
{
    located_run run;
    node_sums sums[RUN];
    MT_FOR_EACH_ROW (io.out.rect, y)
        for (int start = 0; start < io.out.rect.width; start += RUN) {
            const mt_rect pixels = run_at(io.out.rect, start, y);
            locate(&run, args, io.in, pixels);
            for (int i = 0; i < pixels.width; i++) {
                node_sums sum = {0};
                MT_UNROLL
                for (int k = 0; k < VERTICES; k++)
                    sum = node_slice_vertex(io.aux, &args, sum, vertex_in(&run, k, i));
                sums[i] = sum;
            }
            MT_FOR_EACH_COLUMN (((mt_rect){.width = pixels.width}), i)
                node_finish(io, &args, sums[i], pixels.x + i, y);
        }
}

/* ---- Both sides ---- */

/* A pixel makes six nodes at most. There is room for half of those, or more in a small site. */
static int capacity_for(float sigma)
{
    const float pixels = sigma * sigma / MT_SITE_COLUMNS;
    return (int)mt_clamp(3 * pixels, 48, 32768);
}

/* A third more is for the sites around the pixels. */
float lattice_planes(float sigma)
{
    return 4.0f / 3 * 3 * NODE_SUMS * (float)capacity_for(sigma) * MT_SITE_COLUMNS /
           (sigma * sigma);
}

/* The sites that the blur must fill along a direction, for the later directions to read. */
static mt_rect sites_to_blur(mt_rect sliced, int direction)
{
    return mt_rect_grow(sliced, direction < 0, MAX(1 - direction, 0));
}

static void average_part(mt_tile *tile, mt_target target, mt_sites sites, mt_rgb tolerance,
                         mt_image in, mt_image out)
{
    const mt_rect sliced = mt_sites_for(&sites, out.rect);
    const int capacity = capacity_for(sites.sigma);
    node_args args = {.sites = sites,
                      .kept =
                          mt_rect_hull(mt_sites_for(&sites, in.rect), mt_rect_grow(sliced, 2, 3)),
                      .tolerance = tolerance,
                      .per_tolerance = {1 / tolerance.r, 1 / tolerance.g, 1 / tolerance.b},
                      .capacity = capacity,
                      .slot_bits = (int)g_bit_storage(3 * (gulong)capacity),
                      .turn = 1};
    const mt_rect rows = {0, 0, NODE_SUMS * capacity, args.kept.width * args.kept.height};
    const mt_io io = {mt_image_crop(in, mt_rect_intersect(in.rect, sites.domain)), out,
                      mt_tile_scratch(tile, rows, 3)};
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, node_gather, &args, args.kept, io);
    else
        gather_on_cpu(io, args);

    for (args.direction = -1; args.direction < NODE_DIMENSIONS; args.direction++) {
        const mt_rect part = sites_to_blur(sliced, args.direction);
        const mt_rect items = {(part.x - args.kept.x) * NODE_WORKERS, part.y,
                               part.width * NODE_WORKERS, part.height};
        if (target == MT_ON_DEVICE)
            MT_RUN(MT_ON_DEVICE, tile, node_blur, &args, items, io);
        else
            blur_on_cpu(io.aux, args, part);
        args.turn = 3 - args.turn;
    }

    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, node_slice, &args, io.out.rect, io);
    else
        slice_on_cpu(io, args);
    mt_tile_release(tile, io.aux);
}

/* The tables take far more memory than the pixels, so a large tile is done in parts. */
void average_on_lattice(mt_tile *tile, mt_target target, mt_sites sites, mt_rgb tolerance,
                        mt_image in)
{
    const mt_rect all = tile->out.rect;
    const int halo = mt_sites_halo(sites.sigma), side = MAX(LARGEST_PART, 2 * halo);
    for (int y = all.y; y < all.y + all.height; y += side)
        for (int x = all.x; x < all.x + all.width; x += side) {
            const mt_rect part = mt_rect_intersect(all, (mt_rect){x, y, side, side});
            const mt_rect read = mt_rect_intersect(mt_rect_grow(part, halo, halo), in.rect);
            average_part(tile, target, sites, tolerance, mt_image_crop(in, read),
                         mt_image_crop(tile->out, part));
        }
}
