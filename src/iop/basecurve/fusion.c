#include "fusion.h"

#include "metol/analysis.h"
#include "metol/device.h"
#include "metol/filters/planes.h"
#include "metol/filters/pyramid.h"

enum {
    MOST_LEVELS = 8,
    FINE_LEVELS = 3,
    WEIGHT_HALO = 5, /* what a pixel's contrast reads */
};

static const basecurve_args no_args;

/* Some levels of the pyramids over a rectangle. */
typedef struct {
    mt_tile *tile;
    mt_target target;
    int first, last;
    mt_rect fused[MOST_LEVELS]; /* where each level's result is needed */
    mt_rect known[MOST_LEVELS]; /* and where each exposure has to be known for that */
    mt_image sums[MOST_LEVELS];
} span;

static mt_rect frame_at(const mt_piece *piece, int level)
{
    return mt_rect_reduce(mt_signal_frame(&piece->in), level);
}

/* `area` is at the first level. */
static span span_new(mt_tile *tile, mt_target target, int first, int last, mt_rect area)
{
    span s = {tile, target, first, last};
    s.fused[first] = area;
    for (int k = first; k < last; k++)
        s.fused[k + 1] = mt_pyramid_coarser(s.fused[k]);
    s.known[last] = s.fused[last];
    for (int k = last - 1; k >= first; k--)
        s.known[k] = mt_rect_hull(s.fused[k], mt_pyramid_finer(s.known[k + 1]));
    return s;
}

/* ---- Between levels. What lies outside a frame is never used within it. ---- */

static mt_image reduce(const span *s, int level, mt_image fine, mt_rect rect, int planes)
{
    const mt_io io = {fine, mt_tile_scratch(s->tile, rect, planes)};
    const mt_rect frame = frame_at(s->tile->piece, level);
    const mt_rect inside = mt_rect_intersect(rect, frame_at(s->tile->piece, level + 1));
    mt_rect sides[4];
    mt_pyramid_reduce(s->tile, s->target, fine, io.out);
    mt_rect_rim(frame_at(s->tile->piece, level + 1), 1, sides);
    for (int i = 0; i < 4; i++)
        MT_RUN(s->target, s->tile, fusion_reduce_edge, &frame, mt_rect_intersect(sides[i], inside),
               io);
    return io.out;
}

/* The colours of the next level, at this one. */
static mt_image expand(const span *s, int level, mt_image coarse, mt_rect rect)
{
    const mt_io io = {coarse,
                      mt_pyramid_expand(s->tile, s->target, mt_image_planes(coarse, 0, 3), rect)};
    const mt_rect frame = frame_at(s->tile->piece, level), inside = mt_rect_intersect(rect, frame);
    mt_rect sides[4];
    mt_rect_rim(frame, 2, sides);
    for (int i = 0; i < 4; i++)
        MT_RUN(s->target, s->tile, fusion_expand_edge, &frame, mt_rect_intersect(sides[i], inside),
               io);
    return io.out;
}

static mt_image zeros(const span *s, mt_rect rect, int planes)
{
    const mt_image image = mt_tile_scratch(s->tile, rect, planes);
    mt_fill(s->tile, s->target, image, 0);
    return image;
}

/* ---- Fusing ---- */

/* The finest level of an exposure, with its weights. */
static mt_image expose(const span *s, int index, mt_rect rect)
{
    const data *d = s->tile->piece->data;
    const mt_rect coarser = mt_pyramid_coarser(rect);
    const mt_image level = mt_tile_scratch(s->tile, mt_pyramid_finer(coarser), FUSION_PLANES);
    apply_curve(s->tile, s->target, d->exposures[index], level);
    const mt_image reduced = reduce(s, 0, level, coarser, 3);
    const mt_io io = {level, .aux = expand(s, 0, reduced, rect)};
    MT_RUN(s->target, s->tile, fusion_weigh, &no_args, rect, io);
    mt_tile_release(s->tile, io.aux);
    mt_tile_release(s->tile, reduced);
    return level;
}

/* Adds one exposure's weighted bands to the sums, uses up its first level and returns its last. */
static mt_image add_bands(span *s, mt_image level)
{
    for (int k = s->first; k < s->last; k++) {
        if (!s->sums[k].layout.planes)
            s->sums[k] = zeros(s, s->fused[k], FUSION_PLANES);
        const mt_image next = reduce(s, k, level, s->known[k + 1], FUSION_PLANES);
        const mt_io io = {level, s->sums[k], expand(s, k, next, s->fused[k])};
        MT_RUN(s->target, s->tile, fusion_add, &no_args, io.out.rect, io);
        mt_tile_release(s->tile, io.aux);
        mt_tile_release(s->tile, level);
        level = next;
    }
    return level;
}

/* From the fused picture at the last level to that at the first. */
static mt_image collapse(const span *s, mt_image fused)
{
    for (int k = s->last - 1; k >= s->first; k--) {
        const mt_io io = {.out = s->sums[k], .aux = expand(s, k, fused, s->fused[k])};
        MT_RUN(s->target, s->tile, fusion_collapse, &no_args, io.out.rect, io);
        fused = io.out;
    }
    return mt_image_planes(fused, 0, 3);
}

void fusion_run(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    span s = span_new(tile, target, 0, d->fine_levels, tile->out.rect);
    for (int i = 0; i < d->count && d->fine_levels > 0; i++)
        mt_tile_release(tile, add_bands(&s, expose(&s, i, s.known[0])));
    mt_limit(tile, target, collapse(&s, mt_tile_table(tile, d->fused)), tile->out, 0, G_MAXFLOAT);
}

/* ---- The coarse levels ---- */

static void gather_exposures(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    span s = {tile, target};
    s.known[d->fine_levels] = mt_rect_reduce(tile->out.rect, d->fine_levels);
    for (int k = d->fine_levels - 1; k >= 0; k--)
        s.known[k] = mt_pyramid_finer(s.known[k + 1]);
    for (int i = 0; i < d->count && !mt_rect_is_empty(s.known[d->fine_levels]); i++) {
        mt_image level = expose(&s, i, s.known[0]);
        for (int k = 0; k < d->fine_levels; k++) {
            const mt_image next = reduce(&s, k, level, s.known[k + 1], FUSION_PLANES);
            mt_tile_release(tile, level);
            level = next;
        }
        mt_tile_deposit(tile, mt_image_crop(level, s.known[d->fine_levels]), d->coarse[i]);
        mt_tile_release(tile, level);
    }
}

/* The top level has nothing above it, so its band is all of it. */
static void fuse_coarse(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_rect frame = frame_at(tile->piece, d->fine_levels);
    span s = span_new(tile, target, d->fine_levels, d->levels - 1, frame);
    mt_io top = {.out = zeros(&s, s.fused[s.last], FUSION_PLANES),
                 .aux = zeros(&s, s.fused[s.last], 3)};
    for (int i = 0; i < d->count; i++) {
        const mt_image level = zeros(&s, s.known[s.first], FUSION_PLANES);
        mt_copy(tile, target, mt_tile_table(tile, d->coarse[i]), mt_image_crop(level, frame), 1);
        top.in = add_bands(&s, level);
        MT_RUN(target, tile, fusion_add, &no_args, top.out.rect, top);
    }
    MT_RUN(target, tile, fusion_collapse, &no_args, top.out.rect, top);
    mt_tile_deposit(tile, collapse(&s, top.out), d->fused);
}

MT_DEFINE_HOOKS(gather, gather_exposures)
MT_DEFINE_HOOKS(fuse, fuse_coarse)

gboolean fusion_analyse(mt_piece *piece, GError **error)
{
    const data *d = piece->data;
    const mt_survey survey = {
        .halo = (2 << d->fine_levels) + WEIGHT_HALO, .process = gather, .process_cl = gather_cl};
    return d->count == 1 || (mt_piece_survey(piece, &survey, NULL, error) &&
                             mt_piece_derive(piece, fuse, fuse_cl, error));
}

/* The pyramid ends where a sample spans 256 full-size pixels, or the picture runs out. */
static int level_count(const mt_piece *piece)
{
    const int widest = MIN(piece->in.width, (int)ceil(256 * piece->in.scale));
    int levels = 1;
    while (levels < MOST_LEVELS && 1 << levels <= widest &&
           MIN(frame_at(piece, levels).width, frame_at(piece, levels).height) >= 4)
        levels++;
    return levels;
}

void fusion_commit(mt_piece *piece)
{
    data *d = piece->data;
    d->levels = level_count(piece);
    d->fine_levels = MIN(d->levels - 1, FINE_LEVELS);
    const mt_rect frame = frame_at(piece, d->fine_levels);
    for (int i = 0; i < d->count; i++)
        d->coarse[i] = mt_piece_device_table(piece, frame, FUSION_PLANES);
    d->fused = mt_piece_device_table(piece, mt_rect_grow(frame, 2, 2), 3);
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = (5 << d->fine_levels) + WEIGHT_HALO;
}
