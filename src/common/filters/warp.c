#include "metol/filters/warp.h"

#include "kernels/filters/warp.h"
#include "metol/tile.h"

G_STATIC_ASSERT((int)WARP_BILINEAR == MT_BILINEAR && (int)WARP_LANCZOS3 == MT_LANCZOS3);

enum {
    BATCH = 128, /* pixels */
    LANES = 16,  /* those of a batch that are summed together if they follow each other */
    SHORT_RUN = 4,
};

static int within(double place, int size)
{
    return (int)fmin(fmax(place, 0), size - 1);
}

int mt_warp_reach(const mt_piece *piece)
{
    return warp_taps(piece->interpolator) / 2;
}

mt_rect mt_warp_exported(const mt_piece *piece, mt_bounds bounds, double margin)
{
    const int width = piece->in.width, height = piece->in.height;
    const int x = within(bounds.left - margin, width), y = within(bounds.top - margin, height);
    return (mt_rect){x, y, MAX(within(bounds.right + margin, width + 1) - x, 1),
                     MAX(within(bounds.bottom + margin, height + 1) - y, 1)};
}

mt_rect mt_warp_input(const mt_piece *piece, mt_bounds bounds)
{
    const int width = piece->in.width, height = piece->in.height;
    const int reach = mt_warp_reach(piece);
    return mt_rect_grow(
        mt_rect_hull(
            (mt_rect){within(bounds.left - 1, width), within(bounds.top - 1, height), 1, 1},
            (mt_rect){within(bounds.right + 1, width), within(bounds.bottom + 1, height), 1, 1}),
        reach, reach);
}

/* A run of pixels may be summed past its end, so there is room for that. */
typedef struct {
    int offsets[BATCH]; /* of each pixel's first tap */
    float across[WARP_MOST_TAPS][BATCH + LANES], down[WARP_MOST_TAPS][BATCH + LANES];
    float sums[3][BATCH + LANES];
    int count;
    int runs, starts[BATCH + 1]; /* of pixels whose offsets follow each other */
} batch;

typedef float quad
    __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float)), may_alias));

/* A pixel's taps along a row are neighbours in memory, so its columns make a short vector. Of six
 * columns, the middle two are summed twice. */
MT_INLINE void sum_columns(int taps, const batch *b, int i, const float *first, mt_index stride,
                           float *columns)
{
    if (taps < 4) {
        for (int k = 0; k < taps; k++)
            columns[k] = b->down[0][i] * first[k] + b->down[1][i] * first[stride + k];
        return;
    }
    MT_UNROLL
    for (int k = 0; k + 4 <= taps; k += 2) {
        quad sum = b->down[0][i] * *(const quad *)(first + k);
        MT_UNROLL
        for (int j = 1; j < taps; j++)
            sum += b->down[j][i] * *(const quad *)(first + j * stride + k);
        *(quad *)(columns + k) = sum;
    }
}

MT_INLINE void sum_scattered(int taps, batch *b, int plane, const float *corner, mt_index stride)
{
    const mt_rect part = {.width = b->count};
    float columns[BATCH * WARP_MOST_TAPS];
    for (int i = 0; i < part.width; i++)
        sum_columns(taps, b, i, corner + b->offsets[i], stride, columns + (mt_index)i * taps);
    MT_FOR_EACH_COLUMN (part, i) {
        float sum = 0.0f;
        MT_UNROLL
        for (int k = 0; k < taps; k++)
            sum += b->across[k][i] * columns[i * taps + k];
        b->sums[plane][i] = sum;
    }
}

/* Most warps are locally almost a shift, and then each tap of a run is one load. What a run leaves
 * past its end, the next one overwrites. */
MT_INLINE void sum_lanes(int taps, int planes, batch *b, mt_index start, mt_image in)
{
    const float *first = mt_sample(in, 0, in.rect.x, in.rect.y) + b->offsets[start];
    const mt_index stride = in.layout.stride, to_next_plane = in.layout.plane;
    MT_FOR_EACH_COLUMN (((mt_rect){.width = LANES}), i) {
        MT_UNROLL
        for (int plane = 0; plane < planes; plane++) {
            const float *tap = first + plane * to_next_plane + i;
            float sum = 0.0f;
            MT_UNROLL
            for (int k = 0; k < taps; k++) {
                float column = b->down[0][start + i] * tap[k];
                MT_UNROLL
                for (int j = 1; j < taps; j++)
                    column += b->down[j][start + i] * tap[j * stride + k];
                sum += b->across[k][start + i] * column;
            }
            b->sums[plane][start + i] = sum;
        }
    }
}

MT_INLINE void sum_runs(int taps, int planes, batch *b, mt_image in)
{
    for (int run = 0; run < b->runs; run++)
        for (int start = b->starts[run]; start < b->starts[run + 1]; start += LANES)
            sum_lanes(taps, planes, b, start, in);
}

/* Whether the runs are long enough, and none would read past the offset `last`. */
static gboolean find_runs(batch *b, int last)
{
    const int count = b->count;
    int highest = 0, runs = 1;
    for (int i = 0; i < count; i++)
        highest = MAX(highest, b->offsets[i]);
    for (int i = 1; i < count; i++) {
        b->starts[runs] = i;
        runs += b->offsets[i] != b->offsets[i - 1] + 1;
    }
    b->starts[runs] = count;
    b->runs = runs;
    return runs * SHORT_RUN < count && highest + LANES - 1 <= last;
}

/* The sums of warp_sample(), a stage at a time. */
MT_INLINE void sample_batch(int filter, mt_io io, const warp_args *a, batch *b, int x, int y)
{
    const int taps = warp_taps(filter), stride = io.in.layout.stride;
    const mt_rect part = {.width = b->count}, in = io.in.rect;
    MT_FOR_EACH_COLUMN (part, i) {
        const warp_axis across =
            warp_weigh(filter, mt_clamp(mt_at(io.aux, 0, x + i, y), a->least.x, a->most.x));
        const warp_axis down =
            warp_weigh(filter, mt_clamp(mt_at(io.aux, 1, x + i, y), a->least.y, a->most.y));
        b->offsets[i] = (down.first - in.y) * stride + (across.first - in.x);
        MT_UNROLL
        for (int k = 0; k < taps; k++) {
            b->across[k][i] = across.weights[k];
            b->down[k][i] = down.weights[k];
        }
    }
    const int planes = io.out.layout.planes;
    if (!find_runs(b, (in.height - taps) * stride + in.width - taps))
        for (int plane = 0; plane < planes; plane++)
            sum_scattered(taps, b, plane, mt_sample(io.in, plane, in.x, in.y), stride);
    else if (planes == 1)
        sum_runs(taps, 1, b, io.in);
    else
        sum_runs(taps, 3, b, io.in);
    for (int plane = 0; plane < planes; plane++)
        MT_FOR_EACH_COLUMN (part, i) {
            const float gain = mt_at(io.aux, 2, x + i, y), sum = mt_max(b->sums[plane][i], 0.0f);
            mt_set(io.out, plane, x + i, y, gain > 0.0f ? sum * gain : 0.0f);
        }
}

static void sample_on_cpu(mt_io io, warp_args args)
{
    const mt_rect area = io.out.rect;
    batch b = {0};
    MT_UNROLL
    for (int filter = WARP_BILINEAR; filter <= WARP_LANCZOS3; filter++)
        if (filter == args.filter)
            MT_FOR_EACH_ROW (area, y)
                for (int i = 0; i < area.width; i += BATCH) {
                    b.count = MIN(area.width - i, BATCH);
                    sample_batch(filter, io, &args, &b, area.x + i, y);
                }
}

void mt_warp_run(mt_tile *tile, mt_target target, mt_image in, mt_image places, mt_image out)
{
    const int reach = mt_warp_reach(tile->piece);
    const mt_rect held =
        mt_rect_intersect(mt_rect_grow(in.rect, -reach, -reach), mt_signal_frame(&tile->piece->in));
    const warp_args args = {(int)tile->piece->interpolator,
                            {(float)held.x, (float)held.y},
                            {(float)(held.x + held.width - 1), (float)(held.y + held.height - 1)}};
    const mt_io io = {in, out, places};
    if (target == MT_ON_DEVICE)
        MT_RUN(MT_ON_DEVICE, tile, warp_sample, &args, out.rect, io);
    else
        sample_on_cpu(io, args);
}
