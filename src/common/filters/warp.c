#include "common/filters/warp.h"

#include "kernels/filters/warp.h"

G_STATIC_ASSERT((int)WARP_BILINEAR == MT_BILINEAR && (int)WARP_LANCZOS3 == MT_LANCZOS3);

enum {
    BATCH = 64 /* pixels */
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

typedef struct {
    int offsets[BATCH];
    float across[WARP_MOST_TAPS][BATCH], down[WARP_MOST_TAPS][BATCH];
} batch;

typedef float quad
    __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float)), may_alias));

/* A pixel's taps along a row are neighbours in memory, so its columns make a short vector. Of six
 * columns, the middle two are summed twice. */
MT_INLINE void sum_columns(int taps, const batch *b, int i, const float *first, mt_index stride,
                           float *columns)
{
    if (taps == 2) {
        for (int k = 0; k < 2; k++)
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

/* The sums of warp_sample(), a stage at a time. */
MT_INLINE void sample_batch(int filter, mt_io io, const warp_args *a, int x, int y, int count)
{
    const int taps = warp_taps(filter), stride = io.in.layout.stride;
    const mt_rect part = {0, 0, count, 1}, in = io.in.rect;
    batch b;
    MT_FOR_EACH_COLUMN (part, i) {
        const warp_axis across =
            warp_weigh(filter, mt_clamp(mt_at(io.aux, 0, x + i, y), a->least.x, a->most.x));
        const warp_axis down =
            warp_weigh(filter, mt_clamp(mt_at(io.aux, 1, x + i, y), a->least.y, a->most.y));
        b.offsets[i] = (down.first - in.y) * stride + (across.first - in.x);
        MT_UNROLL
        for (int k = 0; k < taps; k++) {
            b.across[k][i] = across.weights[k];
            b.down[k][i] = down.weights[k];
        }
    }
    for (int plane = 0; plane < io.out.layout.planes; plane++) {
        const float *corner = mt_sample(io.in, plane, in.x, in.y);
        float columns[BATCH * WARP_MOST_TAPS];
        for (int i = 0; i < count; i++)
            sum_columns(taps, &b, i, corner + b.offsets[i], stride, columns + (mt_index)i * taps);
        MT_FOR_EACH_COLUMN (part, i) {
            const float gain = mt_at(io.aux, 2, x + i, y);
            float sum = 0.0f;
            MT_UNROLL
            for (int k = 0; k < taps; k++)
                sum += b.across[k][i] * columns[i * taps + k];
            mt_set(io.out, plane, x + i, y, gain > 0.0f ? mt_max(sum, 0.0f) * gain : 0.0f);
        }
    }
}

static void sample_on_cpu(mt_io io, warp_args args)
{
    const mt_rect area = io.out.rect;
    MT_UNROLL
    for (int filter = WARP_BILINEAR; filter <= WARP_LANCZOS3; filter++)
        if (filter == args.filter)
            MT_FOR_EACH_ROW (area, y)
                for (int i = 0; i < area.width; i += BATCH)
                    sample_batch(filter, io, &args, area.x + i, y, MIN(area.width - i, BATCH));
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
        MT_LAUNCH_STEP(tile, warp_sample, out.rect, io, &args);
    else
        sample_on_cpu(io, args);
}
