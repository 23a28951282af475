/* Opening a photo. A raw gets LibRaw's decoding, then what it or the camera table knows better. */
#include "imageio/photo.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <omp.h>

#include "common/colour.h"
#include "common/context.h"
#include "common/error.h"
#include "common/pixels.h"
#include "imageio/camera_table.h"
#include "imageio/dng.h"
#include "imageio/highlight_guard.h"
#include "imageio/lens_info.h"
#include "imageio/metadata.h"
#include "imageio/picture_photo.h"
#include "imageio/raw.h"
#include "imageio/rows.h"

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

static gboolean is_balance(const float multipliers[3])
{
    for (int c = 0; c < 3; c++)
        if (!(multipliers[c] > 0.01f && multipliers[c] < 100))
            return FALSE;
    return TRUE;
}

/* Where the camera recorded nothing, the grey-world assumption is the best guess. */
static void balance_from_picture(const mt_photo *photo, float multipliers[3])
{
    double sum[3] = {0}, count[3] = {0};
    const mt_rect area = photo->usable;
    if (photo->cfa.period && photo->pixels.type == MT_SAMPLE_U16)
        MT_FOR_EACH_ROW (area, y) {
            const guint16 *row = mt_pixels_at(&photo->pixels, 0, y);
            for (int x = area.x; x < area.x + area.width; x++) {
                const int c = mt_cfa_colour(&photo->cfa, x, y);
                sum[c] += row[x] - photo->black[2 * (y & 1) + (x & 1)];
                count[c]++;
            }
        }
    for (int c = 0; c < 3; c++)
        multipliers[c] = (float)(sum[1] / count[1] / (sum[c] / count[c]));
    if (!is_balance(multipliers))
        multipliers[0] = multipliers[1] = multipliers[2] = 1;
}

static void complete_balance(mt_photo *photo)
{
    const mt_matrix to_camera = mt_matrix_of(photo->xyz_to_camera);
    const mt_vector d65 = mt_matrix_apply(to_camera, (mt_vector){{0.950456, 1, 1.088754}});
    for (int c = 0; c < 3; c++)
        photo->daylight[c] = (float)(d65.v[1] / d65.v[c]);
    photo->has_matrix = mt_matrix_is_invertible(to_camera) && is_balance(photo->daylight);

    if (!is_balance(photo->as_shot) && photo->has_matrix)
        memcpy(photo->as_shot, photo->daylight, sizeof photo->as_shot);
    else if (!is_balance(photo->as_shot))
        balance_from_picture(photo, photo->as_shot);
    if (!photo->has_matrix)
        memcpy(photo->daylight, photo->as_shot, sizeof photo->daylight);
}

static gboolean decode_raw(mt_photo *photo, const char *path, const mt_exif *exif, GError **error)
{
    mt_raw_traits traits;
    if (!mt_raw_decode(photo, path, exif, &traits, error))
        return FALSE;
    if (traits.is_dng)
        mt_dng_describe(photo, exif);
    else if (!mt_camera_table_describe(photo, exif, &traits, error))
        return FALSE;

    complete_balance(photo);
    photo->iso = traits.iso;
    photo->exposure_bias = mt_exif_setting(exif, "ExposureBiasValue");
    photo->highlight_guard = mt_highlight_guard(exif);
    mt_lens_info_read(&photo->lens, exif);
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
    omp_set_num_threads(context->threads); /* also for LibRaw's own loops */
    const gboolean is_decoded =
        mt_is_picture(path, name, exif)
            ? mt_picture_decode(photo, path, exif, &budget, &context->logger, error)
            : decode_raw(photo, path, exif, error);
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

void mt_photo_free(mt_photo *photo)
{
    if (!photo)
        return;
    if (photo->storage)
        photo->free_storage(photo->storage);
    for (int site = 0; site < 4; site++)
        g_free(photo->gain_maps[site].gains);
    g_clear_pointer(&photo->icc, g_bytes_unref);
    g_clear_pointer(&photo->stored_icc, g_bytes_unref);
    g_clear_pointer(&photo->metadata, mt_metadata_free);
    mt_photo_free(photo->alpha);
    g_free(photo->make);
    g_free(photo->model);
    g_free(photo->aliases);
    g_free(photo);
}
