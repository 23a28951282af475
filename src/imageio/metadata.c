#include "imageio/metadata.h"

#include <string.h>

#include "imageio/camera_names.h"
#include "imageio/decoding.h"
#include "imageio/iso.h"
#include "imageio/lens_name.h"
#include "imageio/picture_photo.h"
#include "imageio/shot_time.h"
#include "metol/photo.h"

/* "2024:07:04 21:45:43". A camera whose clock was never set writes spaces or zeros. */
static GDateTime *time_in(const mt_exif *exif, const char *key)
{
    g_autofree char *text = mt_exif_text(exif, key);
    if (!text || strlen(text) < strlen("2024:07:04 21:45:43"))
        return NULL;
    text[4] = text[7] = '-';
    g_autofree char *iso = g_strdup_printf("%.19sZ", text);
    return g_date_time_new_from_iso8601(iso, NULL);
}

static GDateTime *capture_time(const mt_exif *exif)
{
    static const char *const keys[] = {"Exif.Photo.DateTimeOriginal", "Exif.Image.DateTimeOriginal",
                                       "Exif.Image.DateTime"};
    GDateTime *time = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(keys) && !time; i++)
        time = time_in(exif, keys[i]);
    return time;
}

/* Takes the first three. */
static mt_metadata *describe(mt_exif *exif, char *make, char *model, gboolean is_raw)
{
    mt_metadata *metadata = g_new(mt_metadata, 1);
    *metadata = (mt_metadata){exif, .make = make, .model = model, .lens = mt_lens_name(exif)};
    metadata->info = (mt_photo_info){
        .make = make ? make : "",
        .model = model ? model : "",
        .lens = metadata->lens,
        .iso = mt_iso_of(exif),
        .exposure_time = mt_exif_setting(exif, "ExposureTime"),
        .aperture = mt_exif_setting(exif, "FNumber"),
        .focal_length = mt_exif_setting(exif, "FocalLength"),
        .exposure_bias = mt_exif_setting(exif, "ExposureBiasValue"),
        .taken = capture_time(exif),
        .is_raw = is_raw,
    };
    return metadata;
}

mt_metadata *mt_metadata_new(const mt_photo *photo, mt_exif *exif)
{
    const gboolean is_turned = (photo->orientation & MT_SWAP_XY) != 0;
    int width = (int)ceil(photo->usable.width * MAX(photo->pixel_aspect, 1));
    int height = (int)ceil(photo->usable.height / MIN(photo->pixel_aspect, 1));
    if (photo->diagonal_corner) {
        height = (int)(G_SQRT2 * (width - photo->diagonal_corner));
        width = (int)(G_SQRT2 * photo->diagonal_corner);
    }
    mt_metadata *metadata =
        describe(exif, g_strdup(photo->make), g_strdup(photo->alias), !photo->is_picture);
    metadata->info.width = is_turned ? height : width;
    metadata->info.height = is_turned ? width : height;
    if (metadata->info.iso == 0)
        metadata->info.iso = photo->iso;
    return metadata;
}

mt_metadata *mt_metadata_read(const char *path, GBytes *sidecar)
{
    const gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR); /* a pipe would block */
    mt_exif *exif = mt_exif_read(is_file ? path : NULL);
    char *make, *alias;
    g_autofree char *model = NULL;
    mt_camera_names_of(exif, NULL, NULL, &make, &model, &alias);
    const gboolean is_raw = is_file && !mt_is_picture(path, path, exif) &&
                            ((*alias && mt_is_photo_name(path)) || mt_raw_mosaic_width(path) > 0);
    mt_metadata *metadata = describe(exif, make, alias, is_raw);
    metadata->sidecar = sidecar ? g_bytes_ref(sidecar) : NULL;
    mt_shot_time corrected;
    if (mt_shot_time_read(&corrected, sidecar)) {
        g_clear_pointer(&metadata->info.taken, g_date_time_unref);
        metadata->info.taken = mt_shot_time_as_utc(&corrected);
    }
    return metadata;
}

void mt_metadata_free(mt_metadata *metadata)
{
    if (!metadata)
        return;
    mt_exif_free(metadata->exif);
    g_clear_pointer(&metadata->info.taken, g_date_time_unref);
    g_clear_pointer(&metadata->sidecar, g_bytes_unref);
    g_free(metadata->path);
    g_free(metadata->make);
    g_free(metadata->model);
    g_free(metadata->lens);
    g_free(metadata);
}

const mt_photo_info *mt_metadata_get_info(const mt_metadata *metadata)
{
    return &metadata->info;
}

char *mt_metadata_get_text(const mt_metadata *metadata, const char *key)
{
    return g_str_has_prefix(key, "Xmp.") ? mt_exif_xmp_text(metadata->exif, metadata->sidecar, key)
                                         : mt_exif_text(metadata->exif, key);
}

const mt_photo_info *mt_photo_get_info(const mt_photo *photo)
{
    return &photo->metadata->info;
}
