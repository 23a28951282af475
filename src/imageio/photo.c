#include "imageio/photo.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <omp.h>

#include "common/context.h"
#include "imageio/dng_corrections.h"
#include "imageio/metadata.h"
#include "imageio/picture_photo.h"
#include "imageio/raw.h"
#include "imageio/rows.h"
#include "metol/error.h"
#include "metol/pixels.h"

static gboolean check_readable(const char *path, GError **error)
{
    GStatBuf file;
    if (g_stat(path, &file) != 0 || g_access(path, R_OK) != 0)
        return mt_fail_file(error, errno, "read", path);
    if (!S_ISREG(file.st_mode))
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is not a file", path);
    if (file.st_size == 0)
        return mt_fail(error, MT_ERROR_INPUT, "'%s' is empty", path);
    return TRUE;
}

mt_photo *mt_photo_open_as(mt_context *context, const char *path, const char *name, GError **error)
{
    if (!check_readable(path, error))
        return NULL;
    g_autoptr(mt_exif) exif = mt_exif_read(path);
    g_autoptr(mt_photo) photo = g_new(mt_photo, 1);
    *photo = (mt_photo){.pixel_aspect = 1, .linear_limit = 1};
    mt_budget budget = {.limit = context->memory};
    const int callers_threads = omp_get_max_threads();
    omp_set_num_threads(context->threads); /* also for the decoders' own loops */
    const gboolean is_decoded =
        mt_is_picture(path, name, exif)
            ? mt_picture_decode(photo, path, exif, &budget, &context->logger, error)
            : mt_raw_open(photo, context, path, exif, &budget, error);
    omp_set_num_threads(callers_threads);
    if (!is_decoded)
        return NULL;
    if (mt_budget_is_exceeded(&budget) && !context->defers_refusals) {
        mt_set_error(error, MT_ERROR_LIMIT, "decoding '%s' needs %.0f MB of memory, and may use %d",
                     path, ceil(budget.needed / (1 << 20)), (int)(budget.limit >> 20));
        return NULL;
    }
    photo->metadata = mt_metadata_new(photo, g_steal_pointer(&exif));
    photo->metadata->decoding = budget;
    photo->file_name = name ? g_path_get_basename(name) : NULL;
    photo->metadata->path = path == name ? g_canonicalize_filename(path, NULL) : g_strdup(name);
    return g_steal_pointer(&photo);
}

mt_photo *mt_photo_open(mt_context *context, const char *path, GError **error)
{
    return mt_photo_open_as(context, path, path, error);
}

mt_photo *mt_photo_new(mt_context *context, const mt_pixels *pixels, GBytes *icc, GError **error)
{
    g_auto(mt_picture) picture = {.icc = icc ? g_bytes_ref(icc) : NULL};
    if (!pixels->data || pixels->type > MT_SAMPLE_FLOAT ||
        pixels->stride < mt_pixels_row_size(pixels)) {
        mt_set_error(error, MT_ERROR_USAGE, "these pixels lack their data, their type or a stride");
        return NULL;
    }
    if (!mt_picture_allocate(&picture, pixels->width, pixels->height, pixels->channels,
                             pixels->type, error))
        return NULL;
    mt_pixels source = *pixels;
    source.x = source.y = 0;
    mt_copy_rows(&source, &picture.pixels);

    g_autoptr(mt_exif) exif = mt_exif_read(NULL);
    g_autoptr(mt_photo) photo = g_new0(mt_photo, 1);
    if (!mt_picture_adopt(photo, &picture, exif, &context->logger, error))
        return NULL;
    photo->metadata = mt_metadata_new(photo, g_steal_pointer(&exif));
    return g_steal_pointer(&photo);
}

void mt_photo_free_samples(mt_photo *photo)
{
    if (photo->storage)
        photo->free_storage(photo->storage);
    photo->storage = photo->pixels.data = NULL;
}

gboolean mt_photo_is_used_up(const mt_photo *photo)
{
    return photo->free_storage && !photo->storage;
}

void mt_photo_free(mt_photo *photo)
{
    if (!photo)
        return;
    mt_photo_free_samples(photo);
    for (int site = 0; site < 4; site++)
        g_free(photo->gain_maps[site].gains);
    g_clear_pointer(&photo->icc, g_bytes_unref);
    g_clear_pointer(&photo->stored_icc, g_bytes_unref);
    g_clear_pointer(&photo->metadata, mt_metadata_free);
    mt_photo_free(photo->alpha);
    g_free(photo->make);
    g_free(photo->model);
    g_free(photo->alias);
    g_free(photo->file_name);
    g_clear_pointer(&photo->dng, mt_dng_free);
    g_free(photo);
}
