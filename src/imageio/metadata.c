#include "imageio/metadata.h"

#include <string.h>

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

struct mt_metadata *mt_metadata_new(const mt_photo *photo, mt_exif *exif)
{
    const gboolean is_turned = photo->orientation & MT_SWAP_XY;
    const int width = (int)lround(photo->usable.width * MAX(photo->pixel_aspect, 1));
    const int height = (int)lround(photo->usable.height / MIN(photo->pixel_aspect, 1));
    struct mt_metadata *metadata = g_new(struct mt_metadata, 1);
    metadata->exif = exif;
    metadata->lens = mt_exif_lens_name(exif);
    metadata->info = (mt_photo_info){
        .make = photo->make,
        .model = photo->model,
        .lens = metadata->lens ? metadata->lens : "",
        .iso = photo->iso > 0 ? photo->iso : mt_exif_setting(exif, "ISOSpeedRatings"),
        .exposure_time = mt_exif_setting(exif, "ExposureTime"),
        .aperture = mt_exif_setting(exif, "FNumber"),
        .focal_length = mt_exif_setting(exif, "FocalLength"),
        .exposure_bias = mt_exif_setting(exif, "ExposureBiasValue"),
        .taken = capture_time(exif),
        .width = is_turned ? height : width,
        .height = is_turned ? width : height,
        .is_raw = !photo->is_picture,
    };
    return metadata;
}

void mt_metadata_free(struct mt_metadata *metadata)
{
    mt_exif_free(metadata->exif);
    g_clear_pointer(&metadata->info.taken, g_date_time_unref);
    g_free(metadata->lens);
    g_free(metadata);
}

const mt_photo_info *mt_photo_get_info(const mt_photo *photo)
{
    return &photo->metadata->info;
}
