#include "imageio/lens_info.h"

static double number_of(const mt_exif *exif, const char *tag)
{
    return fmin(fmax(mt_exif_setting(exif, tag), 0), 1e6);
}

static double distance_of(const mt_exif *exif)
{
    enum {
        CANONS_INFINITY = 0xffff
    };
    const double nikon = mt_exif_number(exif, "Exif.NikonLd3.FocusDistance",
                                        mt_exif_number(exif, "Exif.NikonLd2.FocusDistance", 0));
    const double far = mt_exif_number(exif, "Exif.CanonFi.FocusDistanceUpper", 0);
    const double near = mt_exif_number(exif, "Exif.CanonFi.FocusDistanceLower", 0);
    if (nikon > 0)
        return 0.01 * pow(10, MIN(nikon, 255) / 40);
    if (far > 0 && far < CANONS_INFINITY)
        return (near > 0 && near < CANONS_INFINITY ? (far + near) / 2 : far) / 100;
    return number_of(exif, "SubjectDistance");
}

static void take_text(char *text, char *field, gsize size)
{
    g_strlcpy(field, text ? text : "", size);
    g_free(text);
}

void mt_lens_info_read(mt_lens_info *lens, const mt_exif *exif)
{
    take_text(mt_exif_text(exif, "Exif.Image.Make"), lens->camera_make, sizeof lens->camera_make);
    take_text(mt_exif_text(exif, "Exif.Image.Model"), lens->camera, sizeof lens->camera);
    take_text(mt_exif_lens_name(exif), lens->name, sizeof lens->name);
    lens->focal_length = number_of(exif, "FocalLength");
    lens->aperture = number_of(exif, "FNumber");
    lens->distance = distance_of(exif);
    const double equivalent = number_of(exif, "FocalLengthIn35mmFilm");
    lens->crop_factor = lens->focal_length > 0 ? MIN(equivalent / lens->focal_length, 1000) : 0;
}
