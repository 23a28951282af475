#include "imageio/iso.h"

#include <math.h>

/* A maker's own tag holds a code, which only Exiv2's words turn into a speed. */
static double speed_in(const mt_exif *exif, const char *key)
{
    g_autofree char *words = mt_exif_meaning(exif, key);
    return words ? g_ascii_strtod(words, NULL) : 0;
}

static double recorded_speed(const mt_exif *exif)
{
    g_autofree char *key = mt_exif_iso_key(exif);
    double pair[2];
    if (g_strcmp0(key, "Exif.Photo.ISOSpeedRatings") == 0) /* Nikon's Lo and Hi come as a pair */
        return mt_exif_numbers(exif, key, pair, 2) > 1 ? pair[1] : mt_exif_number(exif, key, 0);
    /* Exiv2 0.27 passes over this one, which 0.28 puts before Nikon's others. */
    const double setting = speed_in(exif, "Exif.Nikon3.ISOSettings");
    return setting > 0 && (!key || g_str_has_prefix(key, "Exif.Nikon")) ? setting
                                                                        : speed_in(exif, key);
}

/* Exif's own tag has 16 bits, which the highest speeds overflow. */
static double overflowed_speed(const mt_exif *exif, double otherwise)
{
    g_autofree char *make = mt_exif_text(exif, "Exif.Image.Make");
    const char *pentax = MT_EXIF_FIRST(exif, "Exif.PentaxDng.ISO", "Exif.Pentax.ISO");
    if (pentax)
        return speed_in(exif, pentax);
    if (g_strcmp0(make, "SONY") == 0 || g_strcmp0(make, "Canon") == 0)
        return mt_exif_number(exif, "Exif.Photo.RecommendedExposureIndex", otherwise);
    return otherwise;
}

double mt_iso_of(const mt_exif *exif)
{
    double iso = recorded_speed(exif);
    if (iso == 0 || iso == G_MAXUINT16)
        iso = overflowed_speed(exif, iso);
    return fmin(fmax(iso, 0), 1e8);
}
