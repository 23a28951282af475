/* From a pipe to a file. */
#include <stdlib.h>

#include "common/grey_profile.h"
#include "common/new_file.h"
#include "edit/embedding.h"
#include "imageio/format.h"
#include "metol/error.h"
#include "metol/profile.h"
#include "pipe/export_hdr.h"
#include "pipe/export_masks.h"

enum {
    USUAL_QUALITY = 95,
    USUAL_PEAK = 1000, /* cd/m² */
};

/* ---- Colour ---- */

/* Values that no module has converted are still in the photo's profile. Where its file has none,
 * that is named only if readers would not assume it. */
static GBytes *profile_of(const mt_pipe *pipe)
{
    const mt_signal *picture = mt_pipe_signal(pipe, mt_pipe_end(pipe));
    const mt_photo *photo = pipe->photo;
    if (picture->profile)
        return picture->planes == 3 ? picture->profile->icc : NULL;
    if (picture->planes != photo->pixels.channels)
        return NULL;
    if (photo->stored_icc || !photo->is_picture || picture->planes != 3 ||
        photo->pixels.type == MT_SAMPLE_FLOAT)
        return photo->stored_icc;
    return mt_cicp_is_srgb(mt_icc_code_points(photo->icc)) ? NULL : photo->icc;
}

/* Fails at the first pixel with more colour than rounding leaves. darktable passes over the edges
 * too, where some modules leave a tint. */
static gboolean check_neutral(const mt_pixels *band, void *data, GError **error)
{
    const mt_pipe *pipe = data;
    for (int y = MAX(band->y, 1); y < MIN(band->y + band->height, pipe->height - 1); y++)
        for (int x = 1; x < band->width - 1; x++) {
            const guint8 *p = mt_pixels_at(band, x, y);
            if (abs(p[0] - p[1]) > 2 || abs(p[1] - p[2]) > 2 || abs(p[0] - p[2]) > 2)
                return mt_fail(error, MT_ERROR_OUTPUT, "it has colour");
        }
    return TRUE;
}

/* `grey_icc` gets the writer's new profile, if it needs one. */
static gboolean choose_grey(mt_output *out, mt_grey_choice choice, GBytes **grey_icc,
                            GError **error)
{
    mt_writer *writer = &out->writer;
    if (choice == MT_GREY_NEVER || writer->channels < 3)
        return TRUE;
    g_autoptr(GError) cause = NULL;
    if (choice == MT_GREY_IF_NEUTRAL &&
        !mt_pipe_stream(out->pipe, MT_SAMPLE_U8, check_neutral, out->pipe, &cause)) {
        if (g_error_matches(cause, MT_ERROR, MT_ERROR_OUTPUT))
            return TRUE;
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    if (writer->icc && !(writer->icc = *grey_icc = mt_icc_to_grey(writer->icc)))
        return mt_fail(error, MT_ERROR_UNSUPPORTED, "grey needs a profile of curves and a matrix");
    const mt_signal *picture = mt_pipe_signal(out->pipe, mt_pipe_end(out->pipe));
    const mt_matrix to_xyz =
        picture->profile ? picture->profile->to_xyz : mt_space_to_xyz(MT_PROFILE_SRGB);
    for (int c = 0; c < 3; c++)
        out->conversion.weights[c] = (float)to_xyz.m[1][c];
    out->conversion.to_grey = TRUE;
    writer->channels -= 2;
    return TRUE;
}

/* ---- Metadata ---- */

/* A frame may cover the place where a cropped part would lie, so each module's input is asked. */
static gboolean locate(mt_point *point, const void *data)
{
    const mt_pipe *pipe = data;
    const mt_rect usable = pipe->photo->usable;
    const mt_point on_sensor = {usable.x + point->x * usable.width,
                                usable.y + point->y * usable.height};
    const mt_point shown = mt_pipe_from_sensor(
        pipe, (mt_point){on_sensor.x / pipe->source.width, on_sensor.y / pipe->source.height});
    *point = (mt_point){shown.x / pipe->width, shown.y / pipe->height};
    gboolean is_shown = point->x >= 0 && point->x <= 1 && point->y >= 0 && point->y <= 1;
    for (int i = 1; i < mt_pipe_end(pipe) && is_shown; i++) {
        const mt_piece *piece = &mt_pipe_node(pipe, i)->piece;
        const mt_point at = mt_piece_project(piece, on_sensor);
        is_shown = at.x >= 0 && at.x <= piece->in.width && at.y >= 0 && at.y <= piece->in.height;
    }
    return is_shown;
}

static gboolean gather_blocks(mt_blocks *blocks, const mt_pipe *pipe, const mt_writer *writer,
                              mt_omit omit, GError **error)
{
    const mt_framing framing = {
        .photo_size = {pipe->photo->usable.width, pipe->photo->usable.height},
        .export_size = {pipe->width, pipe->height},
        .resolution = writer->resolution,
        .locate = locate,
        .data = pipe};
    return mt_blocks_init(blocks, pipe->photo, pipe->edit, &framing, writer->is_srgb, omit, error);
}

/* ---- The file ---- */

/* PQ shows steps at 8 bits. */
static int bits_of(const mt_pipe *pipe, const mt_format *format, const mt_export_options *options)
{
    if (options->bits || options->half_floats)
        return options->half_floats ? 16 : options->bits;
    if (mt_format_hdr(format, options) == MT_HDR_PQ)
        return format->info.bits[1];
    return pipe->is_bare ? mt_format_bits_for(format, pipe->photo->pixels.type)
                         : format->info.bits[0];
}

static mt_writer writer_for(const mt_pipe *pipe, const mt_format *format,
                            const mt_export_options *options)
{
    GBytes *icc = profile_of(pipe);
    const mt_cicp cicp = icc ? mt_icc_code_points(icc) : (mt_cicp){MT_CICP_REC709, MT_CICP_SRGB};
    const int bits = bits_of(pipe, format, options);
    return (mt_writer){
        .width = pipe->width,
        .height = pipe->height,
        .channels = mt_pipe_signal(pipe, mt_pipe_end(pipe))->planes +
                    (pipe->alpha && format->info.has_alpha),
        .type = mt_format_sample_type(format, bits),
        .bits = bits,
        .is_half = options->half_floats && format->has_halves,
        .quality = options->quality ? options->quality : USUAL_QUALITY,
        .threads = pipe->context->threads,
        .compress = options->compress,
        .resolution = options->resolution ? options->resolution : MT_DOTS_PER_INCH,
        .chroma = format->chroma_kinds ? options->chroma : MT_CHROMA_444,
        .icc = icc,
        .is_srgb = mt_cicp_is_srgb(cicp),
        .cicp = cicp,
    };
}

static gboolean check_export(const mt_pipe *pipe, const mt_format *format,
                             const mt_export_options *options, GError **error)
{
    if (MAX(pipe->width, pipe->height) > format->info.max_side)
        return mt_fail(error, MT_ERROR_LIMIT, "%s has at most %d pixels a side, not %d x %d",
                       format->info.name, format->info.max_side, pipe->width, pipe->height);
    if (options->hdr && pipe->is_bare)
        return mt_fail(error, MT_ERROR_USAGE, "a bare edit has no HDR");
    if (pipe->alpha && !format->info.has_alpha)
        mt_log(&pipe->context->logger, MT_LOG_WARNING, "%s has no alpha; leaving it out",
               format->info.name);
    return TRUE;
}

static gboolean encode(mt_pipe *pipe, const mt_format *format, FILE *file, const char *path,
                       const mt_export_options *options, GError **error)
{
    if (!check_export(pipe, format, options, error))
        return FALSE;
    mt_output out = {mt_format_encoder(format, error), writer_for(pipe, format, options), pipe};
    if (!out.encoder)
        return FALSE;
    mt_writer *writer = &out.writer;
    writer->file = file;
    writer->path = path;
    out.conversion.to_half = writer->is_half;

    const mt_hdr_kind hdr = mt_format_hdr(format, options);
    const double peak = (options->hdr_peak ? options->hdr_peak : USUAL_PEAK) / MT_REFERENCE_WHITE;
    g_autoptr(GBytes) pq_icc = NULL, grey_icc = NULL;
    g_autofree float *quantiser = hdr == MT_HDR_PQ ? mt_quantiser_new() : NULL;
    if (quantiser) {
        const int primaries = writer->cicp.primaries == MT_CICP_P3 ? MT_CICP_P3 : MT_CICP_REC2020;
        writer->cicp = (mt_cicp){primaries, MT_CICP_PQ};
        pq_icc = mt_icc_from_code_points(writer->cicp, FALSE);
        writer->icc = pq_icc;
        writer->is_srgb = FALSE;
        out.conversion.quantiser = quantiser;
    }
    g_autoptr(mt_pipe) raised = NULL;
    if (hdr == MT_HDR_PQ || hdr == MT_HDR_FLOATS) {
        raised = mt_pipe_new_hdr(pipe, quantiser ? writer->cicp : (mt_cicp){0}, peak, error);
        if (!raised)
            return FALSE;
        out.pipe = raised;
    }

    /* These still need the device after the picture's last rows have come from it. */
    const gboolean has_masks = options->masks && format->has_layers;
    if (has_masks || options->grey == MT_GREY_IF_NEUTRAL)
        mt_pipe_when_idle(pipe, NULL, NULL);
    /* These render more than once. */
    if (has_masks || options->grey == MT_GREY_IF_NEUTRAL || hdr == MT_HDR_GAIN_MAP)
        pipe->spare_photo = NULL;
    g_autoptr(mt_mask_layers) layers = has_masks ? mt_mask_layers_new(pipe, writer, error) : NULL;
    if (has_masks && !layers)
        return FALSE;

    g_auto(mt_blocks) blocks = {0};
    if (!choose_grey(&out, hdr == MT_HDR_GAIN_MAP ? MT_GREY_NEVER : options->grey, &grey_icc,
                     error) ||
        !gather_blocks(&blocks, pipe, writer, options->omit, error))
        return FALSE;
    writer->blocks = blocks;
    return hdr == MT_HDR_GAIN_MAP ? mt_output_encode_with_gain_map(&out, peak, error)
                                  : mt_output_encode(&out, error);
}

gboolean mt_pipe_compute_ahead(mt_pipe *pipe, const char *name, const mt_export_options *options,
                               GError **error)
{
    const mt_format *format = mt_format_for(name, options, error);
    if (!format)
        return FALSE;
    if (options->hdr && format->hdr != MT_HDR_GAIN_MAP) /* another pipe renders that */
        return TRUE;
    const int bits = bits_of(pipe, format, options);
    mt_pipe_set_output_bits(pipe, mt_format_sample_type(format, bits), bits);
    return mt_pipe_hold_picture(pipe, error);
}

gboolean mt_pipe_export(mt_pipe *pipe, const char *path, const mt_export_options *options,
                        char **written, GError **error)
{
    const mt_format *format = mt_format_for(path, options, error);
    g_autoptr(mt_new_file) file = format ? mt_new_file_open(path, options->overwrite, error) : NULL;
    g_autofree char *name =
        file && encode(pipe, format, mt_new_file_stream(file), path, options, error)
            ? mt_new_file_publish(file, error)
            : NULL;
    if (name && written)
        *written = g_strdup(name);
    return name != NULL;
}

gboolean mt_pipe_export_stream(mt_pipe *pipe, FILE *stream, const char *name,
                               const mt_export_options *options, GError **error)
{
    const mt_format *format = mt_format_for(name, options, error);
    g_autoptr(mt_new_file) file = format ? mt_new_file_spool(stream, name, error) : NULL;
    g_autofree char *published =
        file && encode(pipe, format, mt_new_file_stream(file), name, options, error)
            ? mt_new_file_publish(file, error)
            : NULL;
    return published != NULL;
}
