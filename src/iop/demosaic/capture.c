#include "metol/filters/detail.h"

#include "kernels/capture.h"
#include "radius.h"
#include "stage.h"

enum {
    MASK_HALO = 2 + MT_SOFTEN_HALO,
    VARYING = 4, /* the reach of a blur whose radius may vary */
};

static int iterations_of(const demosaic_params *p)
{
    return p->cs_iter + (int)(0.000065 * pow(p->cs_iter, 4));
}

/* The taps left out weigh less than a thousandth. */
static int reach_of(const demosaic_params *p, float radius)
{
    if (p->cs_boost > 0 || radius > 1.05f)
        return VARYING;
    return radius < 0.75f ? 2 : 3;
}

static capture_args args_for(const mt_piece *piece, float radius)
{
    const demosaic_params *p = demosaic_params_of(piece);
    const mt_signal *in = &piece->in;
    const float automatic = 0.01f * floorf(100 * demosaic_noise_threshold(piece->photo));
    capture_args args = {
        .cfa = in->cfa,
        .clipping = mt_scale(mt_rgb_from(in->balance), 0.9f),
        .threshold = 0.3f * mt_square(p->cs_thrs > 0 ? p->cs_thrs : automatic) - 0.0125f,
        .radius = 0.01f * floorf(radius / 0.01f),
        .boost = p->cs_boost * (1 + 8 * mt_square(p->cs_center)),
        .calm = 0.5f + p->cs_center,
        .per_pixel = 2.0f / (float)MIN(in->width, in->height),
        .centre_x = in->width / 2,
        .centre_y = in->height / 2,
    };
    const int reach = MIN(reach_of(p, radius), 3);
    float sum = args.weights[0] = 1;
    for (int i = 1; i <= reach; i++) {
        const float weight = mt_exp2(-0.72134752f * mt_square((float)i / MAX(args.radius, 0.01f)));
        args.weights[i] = weight > 1e-9f ? weight : 0;
        sum += 2 * args.weights[i];
    }
    for (int i = 0; i <= reach; i++)
        args.weights[i] /= sum;
    return args;
}

static mt_image plane_of(mt_image planes, int plane, mt_rect area)
{
    return mt_image_crop(mt_image_planes(planes, plane, 1), area);
}

static void find_mask(const demosaic_job *job, const capture_args *args, mt_image planes)
{
    const mt_io io = {job->in, job->mosaic, planes};
    const mt_rect hard = mt_rect_grow(planes.rect, -2, -2);
    const mt_rect soft = mt_rect_grow(planes.rect, -MASK_HALO, -MASK_HALO);

    DEMOSAIC_STEP(job, capture_luminance, planes.rect, io, args);
    DEMOSAIC_INNER_STEP(job, capture_contrast, hard, io, args);
    mt_soften(job->tile, job->target, plane_of(planes, CAPTURE_HARD_MASK, hard),
              plane_of(planes, CAPTURE_MASK, soft));
    DEMOSAIC_INNER_STEP(job, capture_begin, soft, io, args);
}

#define STEP_WITH_REACH(job, step, reach, area, io, args)       \
    do {                                                        \
        if ((reach) == 2)                                       \
            DEMOSAIC_INNER_STEP(job, step##_2, area, io, args); \
        else if ((reach) == 3)                                  \
            DEMOSAIC_INNER_STEP(job, step##_3, area, io, args); \
        else                                                    \
            DEMOSAIC_INNER_STEP(job, step##_4, area, io, args); \
    } while (0)

/* Blurs the estimate and compares it, or blurs that ratio and corrects the estimate. */
static void half_iteration(const demosaic_job *job, const capture_args *args, int reach,
                           mt_image planes, gboolean corrects, mt_rect area)
{
    mt_image between = plane_of(planes, CAPTURE_BETWEEN, area);
    between.layout.y = area.y; /* so that single rows all use its first */
    const mt_io down = {plane_of(planes, corrects ? CAPTURE_RATIO : CAPTURE_ESTIMATE, area),
                        between, planes};
    const mt_io across = {between, .aux = planes};
    STEP_WITH_REACH(job, capture_down, reach, mt_rect_grow(area, reach, 0), down, args);
    if (corrects)
        STEP_WITH_REACH(job, capture_correct, reach, area, across, args);
    else
        STEP_WITH_REACH(job, capture_compare, reach, area, across, args);
}

/* Each half of an iteration leaves `reach` pixels less of `known`. On the CPU they all move down
 * together, each that many rows behind the one before, and so stay in the cache. */
static void iterate(const demosaic_job *job, const capture_args *args, int reach, mt_image planes,
                    mt_rect known)
{
    const int halves = 2 * iterations_of(demosaic_params_of(job->tile->piece));
    const int rows = job->target == MT_ON_CPU ? 1 : known.height;
    for (int front = known.y; front < known.y + known.height; front += rows)
        for (int half = 0; half < halves; half++) {
            const int lag = (half + 1) * reach;
            const mt_rect area =
                mt_rect_intersect(mt_rect_grow(known, -lag, -lag),
                                  (mt_rect){known.x, front - lag, known.width, rows});
            if (!mt_rect_is_empty(area))
                half_iteration(job, args, reach, planes, half & 1, area);
        }
}

static void run(const demosaic_job *job)
{
    const mt_piece *piece = job->tile->piece;
    const capture_args args = args_for(piece, job->stage->measure);
    const int reach = reach_of(demosaic_params_of(piece), job->stage->measure);
    const mt_io io = {job->in, job->out,
                      mt_tile_scratch_with_spare(job->tile, job->in.rect, CAPTURE_PLANES)};
    find_mask(job, &args, io.aux);
    const mt_rect masked = mt_rect_grow(io.aux.rect, -MASK_HALO, -MASK_HALO);
    if (reach == VARYING)
        DEMOSAIC_INNER_STEP(job, capture_radii, masked, io, &args);
    iterate(job, &args, reach, io.aux, masked);
    DEMOSAIC_STEP(job, capture_apply, io.out.rect, io, &args);
}

static void set_radius(demosaic_stage *stage, const demosaic_params *p, float radius)
{
    stage->measure = radius;
    stage->halo_x = stage->halo_y = MASK_HALO + 2 * iterations_of(p) * reach_of(p, radius);
}

static gboolean find_radius(demosaic_stage *stage, mt_piece *piece, GError **error)
{
    float radius;
    if (!demosaic_measure_radius(piece, &radius, error))
        return FALSE;
    set_radius(stage, demosaic_params_of(piece), radius);
    mt_piece_log(piece, MT_LOG_PIPE, "the radius of capture sharpening is %.2f", radius);
    return TRUE;
}

demosaic_stage capture_sharpening(const demosaic_params *params)
{
    const gboolean automatic = params->cs_radius <= 0;
    demosaic_stage stage = {
        .run = run, .program = "kernels/capture.cl", .analyse = automatic ? find_radius : NULL};
    set_radius(&stage, params, automatic ? INFINITY : params->cs_radius);
    return stage;
}
