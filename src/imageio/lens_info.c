#include "imageio/lens_info.h"

#include "imageio/lens_name.h"

#define FULL_FRAME_DIAGONAL hypot(36, 24)

/* Also turns NaN into 0. */
static double bounded(double value, double most)
{
    return fmin(fmax(value, 0), most);
}

static double aperture_of(const mt_exif *exif)
{
    const char *key =
        MT_EXIF_FIRST(exif, "Exif.Photo.FNumber", "Exif.Image.FNumber", "Exif.Samsung2.FNumber");
    const char *apex = MT_EXIF_FIRST(exif, "Exif.Photo.ApertureValue", "Exif.Image.ApertureValue");
    return key || !apex ? mt_exif_number(exif, key, 0) : exp2(mt_exif_number(exif, apex, 0) / 2);
}

static double focal_length_of(const mt_exif *exif)
{
    const char *key = MT_EXIF_FIRST(exif, "Exif.Photo.FocalLength", "Exif.Image.FocalLength");
    double canon[4];
    if (!key && mt_exif_numbers(exif, "Exif.Canon.FocalLength", canon, 4) == 4)
        return canon[1];
    return mt_exif_number(exif, key, 0);
}

/* ---- Focus distance, in metres ---- */

static double nikon_distance(double code)
{
    return 0.01 * pow(10, code / 40);
}

/* A Z-mount lens has 256 steps to each of the older codes. Exiv2 0.27 gives the bytes apart. */
static double z_mount_distance(const mt_exif *exif)
{
    const double steps = mt_exif_number(exif, "Exif.NikonLd4.0x004e", 0);
    return nikon_distance(mt_exif_number(exif, "Exif.NikonLd4.0x004f", 0) + steps / 256);
}

static double canon_distance(const mt_exif *exif)
{
    enum {
        INFINITE = 0xffff
    };
    const double far = mt_exif_number(exif, "Exif.CanonFi.FocusDistanceUpper", 0);
    const double near = mt_exif_number(exif, "Exif.CanonFi.FocusDistanceLower", 0);
    if (far <= 0 || far >= INFINITE)
        return 0;
    return (near > 0 && near < INFINITE ? (far + near) / 2 : far) / 100;
}

/* A fraction whose numerator is in millimetres, whatever its denominator. */
static double olympus_distance(const mt_exif *exif)
{
    g_autofree char *fraction = mt_exif_text(exif, "Exif.OlympusFi.FocusDistance");
    return (gint32)g_ascii_strtoll(fraction, NULL, 10) / 1000.0;
}

/* The formula is ExifTool's. In A-mount cameras the tag means something else. */
static double sony_distance(const mt_exif *exif)
{
    g_autofree char *model = mt_exif_text(exif, "Exif.Image.Model");
    if (model && g_regex_match_simple("^(SLT-|HV|ILCA-)", model, 0, 0))
        return 0;
    const double position = mt_exif_number(exif, "Exif.Sony2Fp.FocusPosition2", 0);
    const double focal_length = mt_exif_number(exif, "Exif.Photo.FocalLengthIn35mmFilm", 0);
    return position != 0 ? (exp2(position / 16 - 5) + 1) * focal_length / 1000 : 0;
}

static double distance_of(const mt_exif *exif)
{
    if (mt_exif_number(exif, "Exif.NikonLd4.LensID", 0) != 0)
        return z_mount_distance(exif);
    const char *key = MT_EXIF_FIRST(exif, "Exif.NikonLd2.FocusDistance",
                                    "Exif.NikonLd3.FocusDistance", "Exif.NikonLd4.0x000b");
    if (key)
        return nikon_distance(mt_exif_number(exif, key, 0));
    if (MT_EXIF_FIRST(exif, "Exif.OlympusFi.FocusDistance"))
        return olympus_distance(exif);
    if (MT_EXIF_FIRST(exif, "Exif.CanonFi.FocusDistanceUpper"))
        return canon_distance(exif);
    if (MT_EXIF_FIRST(exif, "Exif.CanonSi.SubjectDistance"))
        return mt_exif_number(exif, "Exif.CanonSi.SubjectDistance", 0) / 100;
    key = MT_EXIF_FIRST(exif, "Exif.Photo.SubjectDistance", "Exif.Image.SubjectDistance",
                        "Exif.MinoltaCsNew.FocusDistance", "Exif.Nikon1.FocusDistance",
                        "Exif.Nikon3.FocusDistance", "Exif.Olympus.FocusDistance",
                        "Exif.Casio.ObjectDistance", "Exif.Casio2.ObjectDistance");
    return key ? mt_exif_number(exif, key, 0) : sony_distance(exif);
}

/* ---- Crop factor ---- */

/* The size in pixels that the focal plane's resolution refers to. */
static gboolean find_frame(const mt_exif *exif, double *width, double *height)
{
    static const char *const keys[][2] = {
        {"Exif.Photo.PixelXDimension", "Exif.Photo.PixelYDimension"},
        {"Exif.SubImage1.ImageWidth", "Exif.SubImage1.ImageLength"},
        {"Exif.Image.ImageWidth", "Exif.Image.ImageLength"},
    };
    const gboolean is_raw_first = mt_exif_number(exif, "Exif.SubImage1.NewSubfileType", -1) == 0;
    *width = *height = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(keys) && *width == 0; i++)
        if (i != 1 || is_raw_first) {
            *width = mt_exif_number(exif, keys[i][0], 0);
            *height = mt_exif_number(exif, keys[i][1], 0);
        }
    return *width > 0 && *height > 0;
}

static double crop_from_resolution(const mt_exif *exif)
{
    enum {
        INCH = 2,
        CENTIMETRE
    };
    const double unit = mt_exif_number(exif, "Exif.Photo.FocalPlaneResolutionUnit", 0);
    const double x = mt_exif_number(exif, "Exif.Photo.FocalPlaneXResolution", 0),
                 y = mt_exif_number(exif, "Exif.Photo.FocalPlaneYResolution", 0);
    double width, height;
    if (x <= 0 || y <= 0 || !find_frame(exif, &width, &height))
        return 0;
    const double millimetres = unit == INCH ? 25.4 : unit == CENTIMETRE ? 10 : 1;
    const double crop = FULL_FRAME_DIAGONAL / (millimetres * hypot(width / x, height / y));
    return crop < 2.5 && fabs(crop - round(crop)) < 0.1 ? round(crop) : crop;
}

static double crop_factor_of(const mt_exif *exif, const mt_lens_info *lens)
{
    /* The tags of these cameras are wrong. */
    static const struct {
        const char *camera;
        double crop;
    } known[] = {{"Canon EOS 5D Mark IV", 1},
                 {"Canon EOS 6D Mark II", 1},
                 {"FinePix E550", 4.65},
                 {"FinePix HS10 HS11", 5.64},
                 {"FinePix S1", 5.6},
                 {"FinePix SL1000", 5.6},
                 {"XF10", 1.5}};
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_str_equal(lens->camera, known[i].camera))
            return known[i].crop;

    const double equivalent = mt_exif_number(exif, "Exif.Photo.FocalLengthIn35mmFilm", 0);
    if (equivalent > 0 && lens->focal_length > 0)
        return equivalent / lens->focal_length;
    const double crop = crop_from_resolution(exif);
    const char *key =
        MT_EXIF_FIRST(exif, "Exif.OlympusEq.FocalPlaneDiagonal", "Exif.Olympus.FocalPlaneDiagonal");
    const double diagonal = mt_exif_number(exif, key, 0);
    return crop == 0 && diagonal > 0 ? FULL_FRAME_DIAGONAL / diagonal : crop;
}

static void take_text(char *text, char *field, gsize size)
{
    g_strlcpy(field, text ? text : "", size);
    g_free(text);
}

void mt_lens_info_read(mt_lens_info *lens, const mt_exif *exif)
{
    take_text(mt_exif_text(exif, MT_EXIF_FIRST(exif, "Exif.Image.Make", "Exif.PanasonicRaw.Make")),
              lens->camera_make, sizeof lens->camera_make);
    take_text(
        mt_exif_text(exif, MT_EXIF_FIRST(exif, "Exif.Image.Model", "Exif.PanasonicRaw.Model")),
        lens->camera, sizeof lens->camera);
    take_text(mt_lens_name(exif), lens->name, sizeof lens->name);
    lens->focal_length = bounded(focal_length_of(exif), 1e6);
    lens->aperture = bounded(aperture_of(exif), 1e6);
    lens->distance = bounded(distance_of(exif), G_MAXFLOAT);
    lens->crop_factor = bounded(crop_factor_of(exif, lens), 1000);
}
