#include "mask.h"

#include "metol/analysis.h"
#include "metol/device.h"
#include "metol/filters/blur.h"
#include "metol/filters/box.h"
#include "metol/filters/planes.h"

static int moment_count(const masking *m)
{
    return m->args.quantum > 0 ? 4 : 2;
}

static int model_count(const masking *m)
{
    return m->is_eigf ? m->rounds : MIN(m->rounds, 1);
}

void mask_commit(mt_piece *piece)
{
    masking *m = piece->data;
    m->spacing = m->is_eigf ? (float)CLAMP(m->radius, 1, 4) : 4;
    const mt_rect most = mt_lattice_new(mt_signal_frame(&piece->in), m->spacing).coarse;
    piece->surveys = m->rounds > 0;
    if (!m->rounds)
        return;
    /* It reads no neighbours, but a whole tile shares the lattice's rows better than a strip. */
    piece->footprint = MT_FOOTPRINT_LOCAL;
    m->samples = mt_piece_device_table(piece, most, 1);
    for (int i = 0; i < model_count(m); i++)
        m->models[i] = mt_piece_device_table(piece, most, m->is_eigf ? moment_count(m) : 2);
}

static mt_image brightness(mt_tile *tile, mt_target target)
{
    const masking *m = tile->piece->data;
    const mt_io io = {tile->in, mt_tile_scratch(tile, tile->in.rect, 1)};
    if (m->by_geomean)
        MT_RUN(target, tile, toneequal_geomean, &m->args, io.out.rect, io);
    else if (m->args.norm.length == 1)
        MT_RUN(target, tile, toneequal_length, &m->args, io.out.rect, io);
    else
        MT_RUN(target, tile, toneequal_norm, &m->args, io.out.rect, io);
    return io.out;
}

/* From the mask in `in` to `out`, by the model in `aux`. */
static void smooth(mt_tile *tile, mt_target target, mt_io io)
{
    const masking *m = tile->piece->data;
    if (!m->is_eigf)
        MT_RUN(target, tile, toneequal_guided, &m->args, io.out.rect, io);
    else if (m->args.quantum > 0)
        MT_RUN(target, tile, toneequal_quantised_eigf, &m->args, io.out.rect, io);
    else
        MT_RUN(target, tile, toneequal_eigf, &m->args, io.out.rect, io);
}

mt_image mask_of_tile(mt_tile *tile, mt_target target)
{
    const masking *m = tile->piece->data;
    const mt_image mask = brightness(tile, target);
    mt_io io = {mask, mask};
    for (int i = 0; i < model_count(m); i++) {
        io.aux = mt_tile_scratch(tile, mask.rect, m->models[i].layout.planes);
        if (m->is_averaged && i == model_count(m) - 1)
            io.out = mt_tile_scratch(tile, mask.rect, 1);
        mt_lattice_spread(tile, target, &m->lattice, mt_tile_table(tile, m->models[i]), io.aux);
        smooth(tile, target, io);
        mt_tile_release(tile, io.aux);
    }
    if (m->is_averaged)
        MT_RUN(target, tile, toneequal_average, &m->args, mask.rect, io);
    return io.out;
}

/* ---- On the lattice ---- */

static void gather_samples(mt_tile *tile, mt_target target)
{
    const masking *m = tile->piece->data;
    const mt_rect share = mt_lattice_share(&m->lattice, tile->out.rect);
    if (mt_rect_is_empty(share))
        return;
    const mt_image samples = mt_tile_scratch(tile, share, 1);
    mt_lattice_sample(tile, target, &m->lattice, brightness(tile, target), samples);
    mt_tile_deposit(tile, samples, m->samples);
}

static void average_around(mt_tile *tile, mt_target target, mt_image planes)
{
    const masking *m = tile->piece->data;
    const float radius = mt_max((float)m->radius / m->spacing, 1);
    const mt_blur blur = mt_blur_deriche(radius);
    if (m->is_eigf)
        mt_blur_run(tile, target, &blur, planes, planes);
    else
        mt_box_run(tile, target, MT_BOX_MEAN, (int)radius, planes, planes);
}

static void fit_models(mt_tile *tile, mt_target target)
{
    const masking *m = tile->piece->data;
    const mt_rect area = m->lattice.coarse;
    const mt_image mask = mt_tile_scratch(tile, area, 1);
    const mt_io io = {mask, mask, mt_tile_scratch(tile, area, moment_count(m))};
    const mt_image line = mt_image_planes(io.aux, 0, 2);
    mt_copy(tile, target, mt_tile_table(tile, m->samples), mask, 1);
    for (int round = 0; round < m->rounds; round++) {
        if (m->args.quantum > 0)
            MT_RUN(target, tile, toneequal_quantised_moments, &m->args, area, io);
        else
            MT_RUN(target, tile, toneequal_moments, &m->args, area, io);
        average_around(tile, target, io.aux);
        MT_RUN(target, tile, toneequal_centre, &m->args, area, io);
        if (m->is_eigf) {
            mt_tile_deposit(tile, io.aux, m->models[round]);
        } else {
            MT_RUN(target, tile, toneequal_fit, &m->args, area, io);
            average_around(tile, target, line);
        }
        smooth(tile, target, io);
    }
    if (!m->is_eigf)
        mt_tile_deposit(tile, line, m->models[0]);
}

MT_DEFINE_HOOKS(gather, gather_samples)
MT_DEFINE_HOOKS(fit, fit_models)

/* As in darktable, the filter does not see what a later crop discards. */
gboolean mask_analyse(mt_piece *piece, GError **error)
{
    masking *m = piece->data;
    m->lattice = mt_lattice_new(piece->exported, m->spacing);
    const mt_survey survey = {
        .halo = 1, .process = gather, .process_cl = gather_cl, .area = piece->exported};
    return !m->rounds || (mt_piece_survey(piece, &survey, NULL, error) &&
                          mt_piece_derive(piece, fit, fit_cl, error));
}
