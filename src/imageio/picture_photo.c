#include "imageio/picture_photo.h"

#include <lcms2.h>
#include <string.h>

#include "imageio/camera_names.h"
#include "imageio/decoding.h"
#include "imageio/iso.h"
#include "imageio/lens_info.h"
#include "imageio/lens_notes.h"
#include "imageio/orientation.h"
#include "imageio/picture.h"
#include "metol/pixels.h"
#include "metol/profile.h"

/* ---- Picture or raw ---- */

/* Without an extension, it is enough that its first picture is no thumbnail. */
static gboolean is_named_tiff(const char *name, const mt_exif *exif)
{
    const char *dot = strrchr(name, '.');
    if (!dot || strchr(dot, '/'))
        return mt_exif_number(exif, "Exif.Image.NewSubfileType", 0) == 0 &&
               mt_exif_number(exif, "Exif.Image.ImageWidth", 0) > 0;
    return !g_ascii_strcasecmp(dot, ".tif") || !g_ascii_strcasecmp(dot, ".tiff");
}

/* Most raws are TIFFs that begin with a thumbnail, and a TIFF made from a raw keeps the camera's
 * name. So the file's name decides, but for the early cameras that called their raws .TIF. */
static gboolean is_plain_tiff(const char *path, const char *name, const mt_exif *exif)
{
    enum {
        MOSAIC = 32803
    };
    if (mt_exif_numbers(exif, "Exif.Image.DNGVersion", NULL, 0) ||
        mt_exif_number(exif, "Exif.Image.PhotometricInterpretation", 0) == MOSAIC)
        return FALSE;
    const double width = mt_exif_number(exif, "Exif.Image.ImageWidth", 0);
    if (mt_exif_numbers(exif, "Exif.Image.Make", NULL, 0))
        return is_named_tiff(name, exif) && mt_raw_mosaic_width(path) <= width + 1;
    return is_named_tiff(name, exif) || width > 0;
}

gboolean mt_is_picture(const char *path, const char *name, const mt_exif *exif)
{
    const mt_picture_reader reader = mt_picture_reader_for(path);
    return reader == mt_read_tiff ? is_plain_tiff(path, name, exif) : reader != NULL;
}

/* ---- Colour ---- */

static GBytes *built_in_profile(mt_profile_type type)
{
    g_autoptr(mt_profile) profile = mt_profile_new(type, NULL, NULL, NULL);
    return g_bytes_ref(profile->icc);
}

/* sRGB's primaries with the curve of a grey profile, or NULL if `icc` is not one. */
static GBytes *rgb_from_grey_profile(GBytes *icc)
{
    cmsHPROFILE grey =
        cmsOpenProfileFromMem(g_bytes_get_data(icc, NULL), (cmsUInt32Number)g_bytes_get_size(icc));
    if (!grey)
        return NULL;
    const cmsToneCurve *curve = cmsReadTag(grey, cmsSigGrayTRCTag);
    GBytes *result = NULL;
    if (curve) {
        cmsHPROFILE rgb = cmsCreate_sRGBProfile();
        cmsWriteTag(rgb, cmsSigRedTRCTag, curve);
        cmsWriteTag(rgb, cmsSigGreenTRCTag, curve);
        cmsWriteTag(rgb, cmsSigBlueTRCTag, curve);
        cmsUInt32Number size = 0;
        cmsSaveProfileToMem(rgb, NULL, &size);
        void *bytes = g_malloc(size);
        cmsSaveProfileToMem(rgb, bytes, &size);
        result = g_bytes_new_take(bytes, size);
        cmsCloseProfile(rgb);
    }
    cmsCloseProfile(grey);
    return result;
}

/* Without a profile, floats are linear and whole numbers are sRGB, unless Exif says Adobe RGB. */
static GBytes *assumed_profile(const mt_photo *photo, const mt_exif *exif)
{
    if (photo->pixels.type == MT_SAMPLE_FLOAT)
        return built_in_profile(MT_PROFILE_LIN_REC709);
    g_autofree char *rules = mt_exif_text(exif, "Exif.Iop.InteroperabilityIndex");
    const double space = mt_exif_number(exif, "Exif.Photo.ColorSpace", 1);
    const gboolean is_adobe = space == 2 || (space == 0xffff && g_strcmp0(rules, "R03") == 0);
    return built_in_profile(is_adobe ? MT_PROFILE_ADOBERGB : MT_PROFILE_SRGB);
}

static void describe_colour(mt_photo *photo, const mt_picture *picture, const mt_exif *exif,
                            const mt_logger *logger)
{
    GBytes *embedded = picture->icc;
    if (embedded) {
        g_autoptr(mt_profile) rgb = mt_profile_new_icc(embedded, NULL);
        photo->icc = rgb ? g_bytes_ref(embedded) : rgb_from_grey_profile(embedded);
        if (!photo->icc)
            mt_log(logger, MT_LOG_WARNING, "the picture's ICC profile is damaged; ignoring it");
        else if (rgb ? photo->pixels.channels == 3 && !picture->is_icc_made
                     : photo->pixels.channels == 1)
            photo->stored_icc = g_bytes_ref(embedded);
    }
    if (!photo->icc)
        photo->icc = assumed_profile(photo, exif);
}

/* ---- Pixels ---- */

/* Moves the last channel out of `pixels`, in place. */
static gboolean split_alpha(mt_picture *picture, mt_pixels *alpha, GError **error)
{
    mt_pixels *pixels = &picture->pixels;
    if (!mt_pixels_allocate(alpha, mt_pixels_rect(pixels), 1, pixels->type, error))
        return FALSE;
    pixels->channels--;
    pixels->stride = mt_pixels_row_size(pixels);
    if (mt_budget_is_exceeded(picture->budget))
        return TRUE;
    const gsize sample = mt_sample_size(pixels->type), colour = pixels->channels * sample;
    char *data = pixels->data;
    for (gsize i = 0; i < (gsize)pixels->width * pixels->height; i++) {
        memcpy((char *)alpha->data + i * sample, data + i * (colour + sample) + colour, sample);
        memmove(data + i * colour, data + i * (colour + sample), colour);
    }
    pixels->data = g_realloc_n(data, pixels->height, pixels->stride);
    return TRUE;
}

static void take_pixels(mt_photo *photo, const mt_pixels *pixels)
{
    photo->is_picture = TRUE;
    photo->pixels = *pixels;
    photo->storage = pixels->data;
    photo->free_storage = g_free;
    photo->usable = mt_pixels_rect(pixels);
    photo->pixel_aspect = photo->linear_limit = 1;
    photo->white = pixels->type == MT_SAMPLE_U8    ? G_MAXUINT8
                   : pixels->type == MT_SAMPLE_U16 ? G_MAXUINT16
                                                   : 1;
    for (int c = 0; c < 3; c++)
        photo->as_shot[c] = photo->daylight[c] = 1;
}

gboolean mt_picture_adopt(mt_photo *photo, mt_picture *picture, const mt_exif *exif,
                          const mt_logger *logger, GError **error)
{
    mt_pixels alpha = {0};
    if (picture->pixels.channels % 2 == 0 && !split_alpha(picture, &alpha, error))
        return FALSE;
    take_pixels(photo, &picture->pixels);
    picture->pixels.data = NULL;
    mt_camera_names_of(exif, NULL, NULL, &photo->make, &photo->model, &photo->alias);
    photo->orientation =
        mt_orientation_of(picture->overrides_exif ? picture->orientation
                                                  : mt_exif_number(exif, "Exif.Image.Orientation",
                                                                   picture->orientation));
    photo->has_own_matrix = picture->has_own_matrix;
    photo->iso = mt_iso_of(exif);
    photo->exposure_bias = mt_exif_setting(exif, "ExposureBiasValue");
    mt_lens_info_read(&photo->lens, exif);
    photo->lens_notes = mt_lens_notes_read(exif);
    describe_colour(photo, picture, exif, logger);
    if (alpha.data) {
        photo->alpha = g_new0(mt_photo, 1);
        take_pixels(photo->alpha, &alpha);
        photo->alpha->orientation = photo->orientation;
    }
    return TRUE;
}

gboolean mt_picture_decode(mt_photo *photo, const char *path, const mt_exif *exif,
                           mt_budget *budget, const mt_logger *logger, GError **error)
{
    g_auto(mt_picture) picture = {.budget = budget};
    if (!mt_picture_read(path, &picture, error))
        return FALSE;
    if (picture.has_more_pages)
        mt_log(logger, MT_LOG_WARNING, "'%s' has several pages; reading the first", path);
    return mt_picture_adopt(photo, &picture, exif, logger, error);
}
