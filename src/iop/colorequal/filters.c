#include "filters.h"

#include "metol/filters/planes.h"
#include "metol/tile.h"

static filter filter_new(const mt_signal *signal, float size)
{
    const float sigma = 0.5f * size * (float)signal->scale;
    const float spacing = mt_clamp(floorf(sigma - 1.5f), 1, 4),
                window = mt_max(sigma / spacing, 0.2f);
    return (filter){mt_lattice_new(mt_signal_frame(signal), spacing), spacing > 1,
                    mt_blur_deriche(window), mt_blur_deriche(window / 10)};
}

static int reach_of(const filter *f)
{
    const mt_rect fine = f->lattice.fine, coarse = f->lattice.coarse;
    const double step = MAX((double)fine.width / coarse.width, (double)fine.height / coarse.height);
    return f->is_reduced ? (int)ceil((2 * f->window.halo + 1) * step) + 2 : 2 * f->window.halo;
}

void filters_commit(mt_piece *piece, float chroma_size, float changes_size)
{
    data *d = piece->data;
    d->is_filtered = TRUE;
    d->chroma = filter_new(&piece->in, chroma_size);
    d->changes = filter_new(&piece->in, changes_size);
    d->softening = mt_blur_deriche(MAX(piece->in.scale, 0.5));
    piece->footprint = MT_FOOTPRINT_LOCAL;
    piece->halo = MAX(reach_of(&d->changes) + MAX(reach_of(&d->chroma), d->softening.halo),
                      2 * d->softening.halo + 1);
}

static mt_rect grown_within(mt_rect rect, int by, mt_rect frame)
{
    return mt_rect_intersect(mt_rect_grow(rect, by, by), frame);
}

static void blur_planes(mt_tile *tile, mt_target target, const mt_blur *blur, mt_image image,
                        int first, int count, mt_rect area)
{
    const mt_image planes = mt_image_planes(image, first, count);
    mt_blur_run(tile, target, blur, planes, mt_image_crop(planes, area));
}

/* ---- What the two filters share. Their moments are in `in`, and their fit in `out`. ---- */

static mt_rect fit_area(const filter *f, mt_rect area)
{
    return f->is_reduced ? mt_lattice_around(&f->lattice, area) : area;
}

/* Copies the first `count` planes at work into new moments. */
static mt_io take_samples(mt_tile *tile, mt_target target, const filter *f, mt_image work,
                          int count, int moments, mt_rect area)
{
    const mt_rect fitted = grown_within(fit_area(f, area), f->window.halo, f->lattice.coarse);
    const mt_io io = {
        mt_tile_scratch(tile, grown_within(fitted, f->window.halo, f->lattice.coarse), moments),
        mt_tile_scratch(tile, fitted, EQUAL_FIT)};
    if (f->is_reduced)
        mt_lattice_sample(tile, target, &f->lattice, work, mt_image_planes(io.in, 0, count));
    else
        mt_copy(tile, target, work, mt_image_planes(io.in, 0, count), 1);
    return io;
}

/* The images for applying the fit to `area`. Where darktable does not reduce, it has blurred the
 * guide in place. */
static mt_io spread_fit(mt_tile *tile, mt_target target, const filter *f, mt_io fitting,
                        mt_image work, mt_rect area)
{
    blur_planes(tile, target, &f->window, fitting.out, 0, EQUAL_FIT, fit_area(f, area));
    if (!f->is_reduced)
        return (mt_io){fitting.out, work, fitting.in};
    const mt_image fit = mt_tile_scratch(tile, area, EQUAL_FIT);
    mt_lattice_spread(tile, target, &f->lattice, fitting.out, fit);
    return (mt_io){fit, work, work};
}

static void smooth_chroma(mt_tile *tile, mt_target target, mt_image work, mt_rect area)
{
    const data *d = tile->piece->data;
    const filter *f = &d->chroma;
    const mt_io io = take_samples(tile, target, f, work, 2, EQUAL_CHROMA_MOMENTS, area);
    MT_RUN(target, tile, equal_chroma_moments, &d->args, io.in.rect, io);
    blur_planes(tile, target, &f->window, io.in, 0, EQUAL_CHROMA_MOMENTS, io.out.rect);
    MT_RUN(target, tile, equal_fit_chroma, &d->args, io.out.rect, io);
    const mt_io applying = spread_fit(tile, target, f, io, work, area);
    MT_RUN(target, tile, equal_smooth_chroma, &d->args, area, applying);
    mt_tile_release(tile, io.in);
    mt_tile_release(tile, io.out);
}

static void smooth_changes(mt_tile *tile, mt_target target, mt_image work, mt_rect area)
{
    const data *d = tile->piece->data;
    const filter *f = &d->changes;
    const mt_io io = take_samples(tile, target, f, work, 4, EQUAL_CHANGE_MOMENTS, area);
    MT_RUN(target, tile, equal_change_moments, &d->args, io.in.rect, io);
    for (int plane = 0; plane < EQUAL_CHANGE_MOMENTS; plane++)
        blur_planes(tile, target, plane == EQUAL_BRIGHTEN ? &f->narrow_window : &f->window, io.in,
                    plane, 1, io.out.rect);
    MT_RUN(target, tile, equal_fit_changes, &d->args, io.out.rect, io);
    const mt_io applying = spread_fit(tile, target, f, io, work, area);
    MT_RUN(target, tile, equal_smooth_changes, &d->args, area, applying);
}

/* Softens the vividness over `changed` and more, and finds its edges in the tile's output. */
static void weigh(mt_tile *tile, mt_target target, mt_image work, mt_rect changed)
{
    const data *d = tile->piece->data;
    const mt_rect frame = mt_signal_frame(&tile->piece->in);
    const mt_rect edges = grown_within(tile->out.rect, d->softening.halo, frame);
    const mt_rect around = mt_rect_grow(edges, 1, 1);
    const mt_io io = {mt_image_crop(mt_image_planes(work, EQUAL_VIVIDNESS, 1), around),
                      mt_image_planes(work, EQUAL_EDGE, 1)};
    blur_planes(tile, target, &d->softening, work, EQUAL_VIVIDNESS, 1,
                mt_rect_hull(changed, mt_rect_intersect(around, frame)));
    mt_tile_repeat_edges(tile, io.in, frame);
    MT_RUN(target, tile, equal_edges, &d->args, edges, io);
    blur_planes(tile, target, &d->softening, work, EQUAL_EDGE, 1, tile->out.rect);
}

mt_image find_changes(mt_tile *tile, mt_target target)
{
    const data *d = tile->piece->data;
    const mt_image work = mt_image_crop(mt_tile_scratch(tile, tile->in.rect, EQUAL_PLANES),
                                        mt_tile_picture(tile).rect);
    const mt_io io = {tile->in, work, mt_tile_table(tile, d->curves)};
    const mt_rect changed =
        grown_within(tile->out.rect, d->is_filtered ? reach_of(&d->changes) : 0, work.rect);
    MT_RUN(target, tile, equal_enter, &d->args, work.rect, io);
    if (d->is_filtered) {
        weigh(tile, target, work, changed);
        smooth_chroma(tile, target, work, changed);
    }
    MT_RUN(target, tile, equal_look_up, &d->args, changed, io);
    if (d->is_filtered)
        smooth_changes(tile, target, work, tile->out.rect);
    return work;
}
