/* The meaning of these tags was worked out by darktable's and ExifTool's contributors. */
#include "imageio/lens_notes.h"

#include <string.h>

typedef struct {
    int count; /* 0 if one is not a number, or there are too many */
    double values[2 * MT_MOST_LENS_KNOTS + 1];
} numbers;

static numbers numbers_of(const mt_exif *exif, const char *key)
{
    numbers n = {0};
    n.count = mt_exif_numbers(exif, key, n.values, G_N_ELEMENTS(n.values));
    gboolean is_sound = n.count <= (int)G_N_ELEMENTS(n.values);
    for (gsize i = 0; i < G_N_ELEMENTS(n.values); i++)
        is_sound &= isfinite(n.values[i]) != 0;
    return is_sound ? n : (numbers){0};
}

/* Each tag begins with the number of its values, which are in fixed point. */
static mt_lens_notes read_sony(const mt_exif *exif)
{
    const numbers distortion = numbers_of(exif, "Exif.SubImage1.0x7037"),
                  fringes = numbers_of(exif, "Exif.SubImage1.0x7035"),
                  vignetting = numbers_of(exif, "Exif.SubImage1.0x7032");
    const int count = (int)CLAMP(distortion.values[0], 0, MT_MOST_LENS_KNOTS);
    if (count < 2 || distortion.values[0] != count || fringes.values[0] != 2 * count ||
        vignetting.values[0] != count)
        return (mt_lens_notes){0};
    mt_lens_notes notes = {.kind = MT_SONY_LENS_NOTES, .count = count};
    for (int i = 0; i < count; i++) {
        notes.radii[i] = (i + 0.5) / (count - 1);
        notes.distortion[i] = ldexp(distortion.values[1 + i], -14);
        notes.red[i] = ldexp(fringes.values[1 + i], -21);
        notes.blue[i] = ldexp(fringes.values[1 + count + i], -21);
        notes.vignetting[i] = ldexp(vignetting.values[1 + i], -13);
    }
    return notes;
}

/* After its first number each tag has its radii, and then a run of values for each curve. Cameras
 * up to X-Trans III have eleven radii, and leave the first, which is 0, out of the fringes. */
static mt_lens_notes read_fujifilm(const mt_exif *exif)
{
    const numbers distortion = numbers_of(exif, "Exif.Fujifilm.0xf00b"),
                  fringes = numbers_of(exif, "Exif.Fujifilm.0xf00f"),
                  vignetting = numbers_of(exif, "Exif.Fujifilm.0xf010");
    const gboolean is_older = distortion.count == 23 && fringes.count == 31;
    if (vignetting.count != distortion.count ||
        !(is_older || (distortion.count == 19 && fringes.count == 29)))
        return (mt_lens_notes){0};
    /* In these modes the picture is the middle of the sensor. */
    const double mode = mt_exif_number(exif, "Exif.Fujifilm.0x104d", 0);
    const double crop = mode == 2 || mode == 4 ? 1.25 : 1;
    mt_lens_notes notes = {.kind = MT_FUJIFILM_LENS_NOTES, .count = distortion.count / 2};
    const int run = notes.count - is_older;
    for (int i = 0; i < notes.count; i++) {
        const double radius = distortion.values[1 + i];
        const int k = 1 + i - is_older;
        if (radius != vignetting.values[1 + i] || radius != (k ? fringes.values[k] : 0))
            return (mt_lens_notes){0};
        notes.radii[i] = crop * radius;
        notes.distortion[i] = distortion.values[1 + notes.count + i] / 100;
        notes.red[i] = k ? fringes.values[run + k] : 0;
        notes.blue[i] = k ? fringes.values[2 * run + k] : 0;
        notes.vignetting[i] = 1 - vignetting.values[1 + notes.count + i] / 100;
    }
    return notes;
}

static gboolean has_any(const double *values, int count)
{
    return count > 0 && (values[0] != 0 || has_any(values + 1, count - 1));
}

/* For a lens without data, all terms are 0. */
static mt_lens_notes read_olympus(const mt_exif *exif)
{
    enum {
        TERMS = 3
    };
    const numbers distortion = numbers_of(exif, "Exif.OlympusIp.0x150a"),
                  fringes = numbers_of(exif, "Exif.OlympusIp.0x150c");
    mt_lens_notes notes = {.distortion[TERMS] = 1};
    if (distortion.count == TERMS + 1 && has_any(distortion.values, TERMS)) {
        notes.kind = MT_OLYMPUS_LENS_NOTES;
        memcpy(notes.distortion, distortion.values, sizeof(double[TERMS + 1]));
    }
    if (fringes.count == 2 * TERMS && has_any(fringes.values, 2 * TERMS)) {
        notes.kind = MT_OLYMPUS_LENS_NOTES;
        memcpy(notes.red, fringes.values, sizeof(double[TERMS]));
        memcpy(notes.blue, fringes.values + TERMS, sizeof(double[TERMS]));
    }
    return notes;
}

mt_lens_notes mt_lens_notes_read(const mt_exif *exif)
{
    mt_lens_notes notes = read_sony(exif);
    if (!notes.kind)
        notes = read_fujifilm(exif);
    return notes.kind ? notes : read_olympus(exif);
}
