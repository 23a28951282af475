/* A photo's facts, as they are shown to its photographer. */
#include "edit/captions.h"
#include "imageio/camera_names.h"
#include "imageio/metadata.h"

/* Takes `value`. One that is empty or zero is not known. */
static void add(GStrvBuilder *facts, const char *label, const char *before, char *value,
                const char *after)
{
    char *rest = NULL;
    if (value && *value && (g_ascii_strtod(value, &rest) != 0 || *rest)) {
        g_autofree char *text = g_strconcat(before, value, after, NULL);
        g_strv_builder_add_many(facts, label, text, NULL);
    }
    g_free(value);
}

char **mt_metadata_describe(const mt_metadata *metadata)
{
    static const struct {
        const char *label, *before, *variable, *after;
    } settings[] = {
        {"Lens", "", "LENS", ""},
        {"Focal length", "", "EXIF.FOCAL.LENGTH", " mm"},
        {"On full frame", "", "EXIF.FOCAL.LENGTH.EQUIV", " mm"},
        {"Focus distance", "", "EXIF.FOCUS.DISTANCE", " m"},
        {"Aperture", "f/", "EXIF.APERTURE", ""},
        {"Exposure", "", "EXIF.EXPOSURE", ""},
        {"ISO", "", "EXIF.ISO", ""},
        {"Exposure bias", "", "EXIF.EXPOSURE.BIAS", " EV"},
        {"Program", "", "EXIF.EXPOSURE.PROGRAM", ""},
        {"Metering", "", "EXIF.METERING", ""},
        {"White balance", "", "EXIF.WHITEBALANCE", ""},
        {"Latitude", "", "LATITUDE", ""},
        {"Longitude", "", "LONGITUDE", ""},
        {"Elevation", "", "ELEVATION", " m"},
    };
    const mt_photo_info *info = &metadata->info;
    const mt_exif *exif = metadata->exif;
    g_autoptr(GStrvBuilder) facts = g_strv_builder_new();
    add(facts, "Taken", "", info->taken ? g_date_time_format(info->taken, "%F %T") : NULL, "");
    add(facts, "Camera", "", g_strstrip(mt_camera_label(info->make, info->model)), "");
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        add(facts, settings[i].label, settings[i].before,
            mt_shot_variable(NULL, metadata, settings[i].variable), settings[i].after);
    add(facts, "Flash", "", mt_exif_meaning(exif, "Exif.Photo.Flash"), "");
    add(facts, "Serial number", "", mt_exif_text(exif, "Exif.Photo.BodySerialNumber"), "");
    add(facts, "Software", "", mt_exif_text(exif, "Exif.Image.Software"), "");
    return g_strv_builder_end(facts);
}
