#include "metol/filters/nlmeans.h"

#include "metol/device.h"

enum {
    VECTOR = 16, /* rows are rounded up to this, so that no loop has a scalar remainder */
    /* On the CPU, a block goes through all offsets while it is in the cache. */
    BLOCK_WIDTH = 256,
    BLOCK_HEIGHT = 32,
};

static int scattered(const mt_nlmeans *filter, int along, int across, int limit)
{
    const double spread = along * (along * along + 7 * sqrt(ABS(across))) / 6;
    const double position = filter->spacing * (along + filter->scattering * spread);
    return (int)CLAMP(position, -limit, limit);
}

void mt_nlmeans_commit(mt_nlmeans *filter, mt_piece *piece)
{
    g_autoptr(GArray) offsets = g_array_new(FALSE, TRUE, sizeof(nlm_offset));
    const int first = -(filter->search / 2), last = first + filter->search - 1;
    const int width = filter->is_rough ? piece->in.width : MT_MAX_SIDE;
    const int height = filter->is_rough ? piece->in.height : MT_MAX_SIDE;
    int reach = 0;
    for (int j = first; j <= last; j++)
        for (int i = first; i <= last; i++) {
            const gboolean has_opposite = -i <= last && -j <= last;
            const nlm_offset offset = {scattered(filter, i, j, width),
                                       scattered(filter, j, i, height), (float)has_opposite};
            const gboolean is_served = has_opposite && (j < 0 || (j == 0 && i <= 0));
            if (is_served || ABS(offset.x) == width || ABS(offset.y) == height)
                continue;
            g_array_append_val(offsets, offset);
            reach = MAX(reach, MAX(ABS(offset.x), ABS(offset.y)));
        }
    filter->offsets = mt_piece_table(piece, (mt_rect){0, 0, (int)offsets->len, 1}, 3);
    for (int i = 0; i < (int)offsets->len; i++) {
        const nlm_offset o = g_array_index(offsets, nlm_offset, i);
        mt_rgb_set(filter->offsets, i, 0, mt_rgb_of((float)o.x, (float)o.y, o.backward));
    }
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = reach + filter->patch.size / 2;
}

typedef struct {
    mt_tile *tile;
    mt_target target;
    const mt_nlmeans *filter;
    mt_image pixels, sums, distances, columns, weights;
} job;

static mt_rect in_whole_vectors(mt_rect rect)
{
    rect.width = (rect.width + VECTOR - 1) / VECTOR * VECTOR;
    return rect;
}

static mt_rect behind(mt_rect rect, nlm_offset offset)
{
    return (mt_rect){rect.x - offset.x, rect.y - offset.y, rect.width, rect.height};
}

MT_INLINE void weigh_sums(const job *j, nlm_pair_args args, int size, mt_rect area, mt_io io)
{
    args.patch.size = size;
    if (j->filter->is_rough)
        MT_RUN(j->target, j->tile, nlm_weigh_roughly, &args, in_whole_vectors(area), io);
    else
        MT_RUN(j->target, j->tile, nlm_weigh, &args, in_whole_vectors(area), io);
}

/* On the CPU, this vectorises only for a constant size. */
MT_INLINE void weigh_patches(const job *j, nlm_pair_args args, int size, mt_rect area, mt_image to)
{
    args.patch.size = size;
    const mt_rect columns = in_whole_vectors(mt_rect_grow(area, size / 2, 0));
    MT_RUN(j->target, j->tile, nlm_sum_down, &args, columns, (mt_io){j->distances, j->columns});
    weigh_sums(j, args, size, area, (mt_io){j->columns, to, j->distances});
}

/* nlm_sum() of any size, a vector at a time. */
static void sum_on_cpu(mt_image in, mt_image out, mt_rect area, mt_index step, int size)
{
    MT_FOR_EACH_ROW (area, y)
        for (int x = area.x; x < area.x + area.width; x += VECTOR) {
            const float *first = mt_sample(in, 0, x, y) - size / 2 * step;
            float sums[VECTOR] = {0};
            for (int i = 0; i < size; i++)
#pragma omp simd
                for (int lane = 0; lane < VECTOR; lane++)
                    sums[lane] += first[i * step + lane];
            memcpy(mt_sample(out, 0, x, y), sums, sizeof sums);
        }
}

static void weigh_any_patches(const job *j, nlm_pair_args args, mt_rect area, mt_image to)
{
    const int size = args.patch.size;
    if (j->target == MT_ON_DEVICE) {
        weigh_patches(j, args, size, area, to);
        return;
    }
    sum_on_cpu(j->distances, j->columns, mt_rect_grow(area, size / 2, 0),
               j->distances.layout.stride, size);
    sum_on_cpu(j->columns, to, area, 1, size);
    weigh_sums(j, args, 1, area, (mt_io){to, to, j->distances});
}

static void weigh_area(const job *j, nlm_pair_args args, mt_rect area, mt_image to)
{
    const int size = args.patch.size;
    const mt_rect patches = in_whole_vectors(mt_rect_grow(area, size / 2, size / 2));
    const mt_io io = {j->pixels, j->distances};
    MT_RUN(j->target, j->tile, nlm_distance, &args, patches, io);
    if (size == 3)
        weigh_patches(j, args, 3, area, to);
    else if (size == 5)
        weigh_patches(j, args, 5, area, to);
    else if (size == 7)
        weigh_patches(j, args, 7, area, to);
    else
        weigh_any_patches(j, args, area, to);
}

/* The weights that a block's pixels give along an offset, and those that they get. */
static void weigh_pair(const job *j, mt_rect block, nlm_offset offset, gboolean counts, mt_image to)
{
    const mt_rect frame = mt_signal_frame(&j->tile->piece->in);
    nlm_pair_args args = {j->filter->patch, offset};
    if (counts)
        args.valid = j->filter->is_rough ? nlm_pairs_in(frame, offset) : j->pixels.rect;
    const mt_rect other = behind(block, offset), both = mt_rect_hull(block, other);
    if ((double)both.width * both.height < 2.0 * block.width * block.height) {
        weigh_area(j, args, both, to);
    } else {
        /* Rounding a row up spoils what lies to its right. */
        weigh_area(j, args, block.x < other.x ? block : other, to);
        weigh_area(j, args, block.x < other.x ? other : block, to);
    }
}

static void filter_block(const job *j, mt_rect block)
{
    const mt_image offsets = j->filter->offsets;
    const mt_io io = {j->pixels, j->sums, j->weights};
    for (int first = 0; first < offsets.rect.width; first += NLM_BATCH) {
        nlm_batch_args batch = {0};
        for (int i = 0; i < NLM_BATCH; i++) {
            const gboolean counts = first + i < offsets.rect.width;
            if (counts)
                batch.offsets[i] = nlm_offset_of(mt_rgb_at(offsets, first + i, 0));
            weigh_pair(j, block, batch.offsets[i], counts, mt_image_planes(j->weights, i, 1));
        }
        MT_RUN(j->target, j->tile, nlm_accumulate, &batch, block, io);
    }
}

static void filter_in_groups(mt_tile *tile, const mt_nlmeans *filter, mt_image in, mt_image out)
{
    const mt_rect all = out.rect;
    const mt_io io = {mt_tile_scratch(tile, in.rect, 3), mt_tile_scratch(tile, all, 4),
                      mt_tile_table(tile, filter->offsets)};
    const nlm_blocks_args args = {filter->patch, mt_signal_frame(&tile->piece->in),
                                  filter->is_rough};
    const mt_blocks_launch blocks = {"filters/nlmeans_blocks.cl", "nlm_blocks",
                                     mt_blocks_in(all.width, NLM_BLOCK_WIDTH),
                                     mt_blocks_in(all.height, NLM_BLOCK_HEIGHT)};
    MT_RUN(MT_ON_DEVICE, tile, nlm_scaled, &filter->channels, in, io.in);
    mt_tile_launch_blocks(tile, blocks, all, io, &args, sizeof args);
    MT_RUN(MT_ON_DEVICE, tile, nlm_finish, &filter->channels, all, (mt_io){io.in, out, io.out});
}

void mt_nlmeans_run(mt_tile *tile, mt_target target, const mt_nlmeans *filter, mt_image in,
                    mt_image out)
{
    if (mt_tile_has_groups(tile) && filter->patch.size <= NLM_BLOCK_PATCH) {
        filter_in_groups(tile, filter, in, out);
        return;
    }
    const mt_rect all = out.rect,
                  room = {in.rect.x, in.rect.y, in.rect.width + VECTOR, in.rect.height};
    const job j = {tile,
                   target,
                   filter,
                   mt_tile_scratch(tile, room, 3),
                   mt_tile_scratch(tile, room, 4),
                   mt_tile_scratch(tile, room, 1),
                   mt_tile_scratch(tile, room, 1),
                   mt_tile_scratch(tile, room, NLM_BATCH)};
    MT_RUN(target, tile, nlm_prepare, &filter->channels, in.rect, (mt_io){in, j.pixels, j.sums});
    mt_tile_repeat_edges(tile, j.pixels, in.rect);

    const int width = target == MT_ON_CPU ? BLOCK_WIDTH : all.width;
    const int height = target == MT_ON_CPU ? BLOCK_HEIGHT : all.height;
    for (int y = all.y; y < all.y + all.height; y += height)
        for (int x = all.x; x < all.x + all.width; x += width)
            filter_block(&j, mt_rect_intersect(all, (mt_rect){x, y, width, height}));
    MT_RUN(target, tile, nlm_finish, &filter->channels, all, (mt_io){j.pixels, out, j.sums});
}
