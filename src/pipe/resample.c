/* Scaling, one axis at a time. As in darktable, output position p lies at input position
 * p / scale, and what overshoots below zero is cut off. */
#include "pipe/resample.h"

#include "common/paths.h"
#include "common/vectors.h"
#include "kernels/resample.h"
#include "metol/tile.h"
#include "pipe/append.h"

enum {
    ROWS_TOGETHER = 8,
    TAPS_TOGETHER = 6,
};

typedef struct {
    double scale;
    gboolean vertical;
    gboolean is_last; /* of the two axes */
} resample_params;

typedef struct {
    gboolean vertical;
    double scale;
    mt_interpolator interpolator;
    resample_args args;
    mt_image filter;
} resample_data;

int mt_scaled_size(int size, double scale)
{
    /* size * (wanted / size) can fall a rounding error short of wanted. */
    return (int)CLAMP(floor(size * scale + 1e-6), 1, G_MAXINT);
}

static int lobes_of(mt_interpolator filter)
{
    return filter == MT_BILINEAR ? 1 : filter == MT_LANCZOS3 ? 3 : 2;
}

static double weight_at(mt_interpolator filter, double distance)
{
    const int lobes = lobes_of(filter);
    const double t = fabs(distance), angle = G_PI * t;
    if (t >= lobes)
        return 0;
    if (filter == MT_BILINEAR)
        return 1 - t;
    if (filter == MT_BICUBIC)
        return t < 1 ? 1 + t * t * (1.5 * t - 2.5) : -0.5 * (t - 1) * (t - 2) * (t - 2);
    return t < 1e-9 ? 1 : lobes * sin(angle) * sin(angle / lobes) / (angle * angle);
}

/* darktable finds the taps of a reduction in floats, and leaves out the last one or two. */
static void find_taps(int lobes, int position, float scale, int *first, int *count)
{
    const float start =
        scale < 1 ? (float)(position - lobes) / scale : (float)position / scale - (float)lobes;
    *first = (int)floorf(start) + 1;
    *count = 2 * lobes;
    if (scale < 1)
        *count = (int)(((float)lobes - ((float)*first * scale - (float)position)) / scale);
}

/* Positions count from the corner of the export, which lies on an input pixel. A picture that is
 * scaled before all modules is the exception: darktable counts from its own corner. */
static int corner_of(const mt_piece *piece)
{
    if (piece->photo->is_picture && !piece->in.camera_profile)
        return 0;
    return ((const resample_data *)piece->data)->vertical ? piece->exported.y : piece->exported.x;
}

/* The planner asks before the filter's table exists. */
static int first_input(const mt_piece *piece, int position)
{
    const resample_data *d = piece->data;
    int first, count;
    find_taps(lobes_of(d->interpolator), position - corner_of(piece), (float)d->scale, &first,
              &count);
    return (int)(corner_of(piece) / d->scale) + first;
}

static gboolean analyse(mt_piece *piece, GError **error G_GNUC_UNUSED)
{
    resample_data *d = piece->data;
    const int size = d->vertical ? piece->out.height : piece->out.width;
    const int corner = corner_of(piece);
    d->filter = mt_piece_table(piece, (mt_rect){0, 0, size, 1 + d->args.taps}, 1);
    g_autofree double *weights = g_new(double, d->args.taps);
    for (int i = 0; i < size; i++) {
        int first, count;
        find_taps(lobes_of(d->interpolator), i - corner, (float)d->scale, &first, &count);
        count = MIN(count, d->args.taps);
        double sum = 0;
        for (int tap = 0; tap < count; tap++)
            sum += weights[tap] = weight_at(
                d->interpolator, (first + tap - (i - corner) / d->scale) * MIN(d->scale, 1));
        mt_set(d->filter, 0, i, 0, (float)first_input(piece, i));
        for (int tap = 0; tap < count; tap++)
            mt_set(d->filter, 0, i, 1 + tap, (float)(weights[tap] / sum));
    }
    return TRUE;
}

static gboolean commit_params(mt_piece *piece, const void *params, GError **error G_GNUC_UNUSED)
{
    const resample_params *p = params;
    resample_data *d = piece->data;
    mt_signal *out = &piece->out;
    int *size = p->vertical ? &out->height : &out->width;
    *size = mt_scaled_size(p->vertical ? out->full_height : out->full_width, out->scale * p->scale);
    if (p->is_last)
        out->scale *= p->scale;

    d->vertical = p->vertical;
    d->scale = p->scale;
    d->interpolator = mt_piece_scaling_interpolator(piece);
    d->args = (resample_args){(int)ceil(2 * lobes_of(d->interpolator) / MIN(p->scale, 1)),
                              p->is_last ? 0 : -G_MAXFLOAT};
    piece->footprint = MT_FOOTPRINT_WARP;
    piece->surveys = 0;
    /* One launch sums all taps, so their number does not show in a rehearsal. */
    piece->work = (float)(lobes_of(d->interpolator) * out->planes) * (p->vertical ? 0.5f : 4);
    /* For a thumbnail, a tile of both axes would span most of the photo. What lies between the
     * two is small, so that is held instead. */
    piece->keep_input = !p->vertical && p->scale < 0.125;
    return TRUE;
}

static mt_rect modify_roi_in(const mt_piece *piece, mt_rect out)
{
    const resample_data *d = piece->data;
    int *start = d->vertical ? &out.y : &out.x, *length = d->vertical ? &out.height : &out.width;
    const int end = first_input(piece, *start + *length - 1) + d->args.taps;
    *start = first_input(piece, *start);
    *length = end - *start;
    return out;
}

static mt_rect exported_roi_in(const mt_piece *piece, mt_rect out)
{
    const resample_data *d = piece->data;
    int *start = d->vertical ? &out.y : &out.x, *length = d->vertical ? &out.height : &out.width;
    *start = (int)(*start / d->scale);
    *length = (int)ceil(*length / d->scale);
    return out;
}

MT_INLINE void add_taps(mt_io io, int plane, int y, int first_tap, int count)
{
    const int top = resample_first(io.aux, y) + first_tap;
    float weights[TAPS_TOGETHER];
    for (int i = 0; i < count; i++)
        weights[i] = resample_weight(io.aux, y, first_tap + i);
    MT_FOR_EACH_COLUMN (io.out.rect, x) {
        float sum = mt_at(io.out, plane, x, y);
        MT_UNROLL
        for (int i = 0; i < count; i++)
            sum += weights[i] * mt_at(io.in, plane, x, top + i);
        mt_set(io.out, plane, x, y, sum);
    }
}

/* The sums of resample_vertically(), a row at a time. */
MT_WIDEST_VECTORS static void sum_rows(mt_io io, resample_args args, int plane, int y)
{
    MT_FOR_EACH_COLUMN (io.out.rect, x)
        mt_set(io.out, plane, x, y, 0.0f);
    int tap = 0;
    for (; tap + TAPS_TOGETHER <= args.taps; tap += TAPS_TOGETHER)
        add_taps(io, plane, y, tap, TAPS_TOGETHER);
    for (; tap < args.taps; tap++)
        add_taps(io, plane, y, tap, 1);
    MT_FOR_EACH_COLUMN (io.out.rect, x)
        mt_set(io.out, plane, x, y, mt_max(mt_at(io.out, plane, x, y), args.least));
}

/* The sums of resample_horizontally(). Each waits for its last term, so several rows take turns. */
static void sum_columns(mt_io io, resample_args args, int plane, int top)
{
    const mt_index stride = io.in.layout.stride;
    for (int x = io.out.rect.x; x < io.out.rect.x + io.out.rect.width; x++) {
        const float *first = mt_sample(io.in, plane, resample_first(io.aux, x), top);
        float sums[ROWS_TOGETHER] = {0};
        for (int tap = 0; tap < args.taps; tap++) {
            MT_UNROLL
            for (int row = 0; row < ROWS_TOGETHER; row++)
                sums[row] += resample_weight(io.aux, x, tap) * first[row * stride + tap];
        }
        for (int row = 0; row < ROWS_TOGETHER; row++)
            mt_set(io.out, plane, x, top + row, mt_max(sums[row], args.least));
    }
}

static void trace(const mt_piece *piece, mt_point *points, gsize count)
{
    const resample_data *d = piece->data;
    for (gsize i = 0; i < count; i++)
        *(d->vertical ? &points[i].y : &points[i].x) /= d->scale;
}

static void process(mt_tile *tile)
{
    const resample_data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, d->filter);
    const mt_rect all = io.out.rect;
    if (!d->vertical && all.height < ROWS_TOGETHER) {
        MT_RUN(MT_ON_CPU, tile, resample_horizontally, &d->args, all, io);
        return;
    }
    for (int plane = 0; plane < io.out.layout.planes; plane++)
        for (int y = 0; y < all.height; y += d->vertical ? 1 : ROWS_TOGETHER)
            if (d->vertical)
                sum_rows(io, d->args, plane, all.y + y);
            else
                sum_columns(io, d->args, plane, all.y + MIN(y, all.height - ROWS_TOGETHER));
}

static void process_cl(mt_tile *tile)
{
    const resample_data *d = tile->piece->data;
    const mt_io io = mt_tile_io(tile, mt_tile_table(tile, d->filter));
    if (d->vertical)
        MT_RUN(MT_ON_DEVICE, tile, resample_vertically, &d->args, io.out.rect, io);
    else
        MT_RUN(MT_ON_DEVICE, tile, resample_horizontally, &d->args, io.out.rect, io);
}

static gboolean append_axis(mt_pipe *pipe, resample_params params, GError **error)
{
    static const mt_iop resample = {
        .info = {.name = "resample", .params_size = sizeof(resample_params)},
        .input = MT_INPUT_ANY,
        .data_size = sizeof(resample_data),
        .commit_params = commit_params,
        .analyse = analyse,
        .modify_roi_in = modify_roi_in,
        .trace = trace,
        .exported_roi_in = exported_roi_in,
        .process = process,
        .process_cl = process_cl,
    };
    g_autofree char *program = mt_data_path("kernels/resample.cl");
    return mt_pipe_append(
        pipe, &(mt_node_spec){.iop = &resample, .program = program, .params = &params}, error);
}

gboolean mt_pipe_append_scaling(mt_pipe *pipe, double scale, GError **error)
{
    /* Only the vertical pass vectorises, so it gets the larger picture. */
    const gboolean shrinks = scale < 1;
    return append_axis(pipe, (resample_params){.scale = scale, .vertical = shrinks}, error) &&
           append_axis(pipe,
                       (resample_params){.scale = scale, .vertical = !shrinks, .is_last = TRUE},
                       error);
}
