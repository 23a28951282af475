#include "imageio/raw.h"

#include <string.h>

#include "imageio/camera_names.h"
#include "imageio/decoding.h"
#include "imageio/dng.h"
#include "imageio/highlight_guard.h"
#include "imageio/iso.h"
#include "imageio/lens_info.h"
#include "imageio/lens_notes.h"
#include "imageio/orientation.h"
#include "imageio/raw_colour.h"
#include "metol/error.h"
#include "metol/pixels.h"
#include "metol/rect.h"

/* Bayer's pattern has colour 1 on a diagonal, with itself or with a fourth colour, and colours 0
 * and 2 on the other. The fourth then stands in the pattern as a second green. */
static gboolean take_bayer(mt_photo *photo, guint8 pattern[6][6])
{
    const int green_x = pattern[0][1] & 1;
    guint8 *const greens[] = {&pattern[0][green_x], &pattern[1][!green_x]};
    const int others[] = {pattern[0][!green_x], pattern[1][green_x]};
    for (int row = 0; row < 2; row++)
        if (*greens[row] == 3 && *greens[!row] == 1) {
            photo->fourth = (mt_fourth_colour){.exists = TRUE, .beside = others[row]};
            *greens[row] = 1;
        }
    return *greens[0] == 1 && *greens[1] == 1 && others[0] != 1 && others[0] + others[1] == 2;
}

/* X-Trans has 20 greens, and 8 of each other colour. */
static gboolean is_xtrans(guint8 pattern[6][6])
{
    int counts[4] = {0};
    for (int i = 0; i < 36; i++)
        counts[pattern[i / 6][i % 6] & 3]++;
    return counts[0] == 8 && counts[1] == 20 && counts[2] == 8;
}

static gboolean take_layout(mt_photo *photo, mt_raw *raw)
{
    const int channels = raw->pixels.channels;
    if (!raw->is_mosaic)
        return channels == 1 || channels == 3;
    const gboolean is_known = (raw->period == 2 && take_bayer(photo, raw->pattern)) ||
                              (raw->period == 6 && is_xtrans(raw->pattern));
    if (is_known)
        photo->cfa = mt_cfa_new(raw->period, raw->pattern);
    return is_known && channels == 1;
}

static void take_geometry(mt_photo *photo, const mt_raw *raw, const mt_exif *exif)
{
    photo->usable = mt_rect_intersect((mt_rect){raw->left, raw->top, raw->width, raw->height},
                                      mt_pixels_rect(&photo->pixels));
    if (raw->pixel_aspect >= 0.25 && raw->pixel_aspect <= 4)
        photo->pixel_aspect = raw->pixel_aspect;
    photo->diagonal_corner = raw->diagonal_corner;
    const char *key =
        MT_EXIF_FIRST(exif, "Exif.Image.Orientation", "Exif.PanasonicRaw.Orientation");
    photo->orientation = mt_orientation_of(mt_exif_number(exif, key, raw->orientation));
}

static void take_settings(mt_photo *photo, const mt_raw *raw, const mt_exif *exif, mt_raw_kind kind)
{
    photo->iso = mt_iso_of(exif);
    if (photo->iso == 0)
        photo->iso = raw->iso;
    photo->exposure_bias = mt_exif_setting(exif, "ExposureBiasValue");
    /* darktable does not look for it in a CR3. A merge of exposures lies low by design. */
    if (kind == MT_RAW_JXL_DNG && raw->pixels.type == MT_SAMPLE_FLOAT)
        photo->highlight_guard = mt_exif_number(exif, "Exif.Image.BaselineExposure", 0);
    else if (kind != MT_RAW_CR3)
        photo->highlight_guard = mt_highlight_guard(exif);
    mt_lens_info_read(&photo->lens, exif);
    photo->lens_notes = mt_lens_notes_read(exif);
}

gboolean mt_raw_open(mt_photo *photo, const mt_context *context, const char *path,
                     const mt_exif *exif, mt_budget *budget, GError **error)
{
    mt_raw raw = {0};
    const mt_raw_kind kind = mt_raw_kind_of(path, exif);
    const gboolean is_dng = kind == MT_RAW_DNG || kind == MT_RAW_JXL_DNG;
    if (is_dng)
        mt_budget_admits(budget, mt_dng_decoding_size(exif));
    if ((is_dng && !mt_dng_check(path, exif, error)) ||
        !mt_raw_decode(&raw, context, path, exif, budget, error))
        return FALSE;
    photo->pixels = raw.pixels;
    photo->storage = raw.storage;
    photo->free_storage = raw.free_storage;
    if (!mt_check_size(raw.pixels.width, raw.pixels.height, error))
        return FALSE;

    mt_camera_names_of(exif, raw.make, raw.model, &photo->make, &photo->model, &photo->alias);
    g_autofree char *camera = mt_camera_label(photo->make, photo->alias);
    if (is_dng && !mt_dng_describe(photo, &raw, exif, !mt_budget_is_exceeded(budget), error)) {
        g_prefix_error(error, "'%s' ", path);
        return FALSE;
    }
    if (!take_layout(photo, &raw))
        return mt_fail(error, MT_ERROR_UNSUPPORTED,
                       "'%s', from a %s, has a pattern of colours that Metol cannot demosaic", path,
                       camera);
    take_geometry(photo, &raw, exif);
    take_settings(photo, &raw, exif, kind);
    memcpy(photo->black, raw.black, sizeof photo->black);
    photo->white = raw.white;

    const char *unknown = mt_raw_take_colour(photo, &raw);
    if (!unknown || mt_budget_is_exceeded(budget))
        return TRUE;
    GError *cause = NULL;
    mt_set_error(&cause, MT_ERROR_UNSUPPORTED, "'%s' is from a %s, whose %s is not known", path,
                 camera, unknown);
    return mt_context_tolerate(context, cause, "its colours will be off", error);
}
