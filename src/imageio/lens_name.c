/* Most makers store a number, which Exiv2 knows a name for. The order of the tags is spelt out
 * here, because Exiv2's own changes with its version. */
#include "imageio/lens_name.h"

#include "metol/photo.h"

#define LENS_MODEL "Exif.Photo.LensModel"
#define SPECIFICATION "Exif.Photo.LensSpecification"

static gboolean matches(const char *pattern, const char *text)
{
    return text && g_regex_match_simple(pattern, text, 0, 0);
}

/* All RF lenses share one number, and so do all that the camera cannot identify. */
static const char *canon_key(const mt_exif *exif)
{
    enum {
        ANY_RF_LENS = 61182,
        UNIDENTIFIED = 65535
    };
    const double type = mt_exif_number(exif, "Exif.CanonCs.LensType", 0);
    return type != 0 && type != ANY_RF_LENS && type != UNIDENTIFIED
               ? "Exif.CanonCs.LensType"
               : MT_EXIF_FIRST(exif, "Exif.Canon.LensModel");
}

/* A lens without contacts may have been named in the camera's menu. */
static const char *olympus_key(const mt_exif *exif)
{
    static const char type[] = "Exif.OlympusEq.LensType";
    g_autofree char *numbers = mt_exif_text(exif, type), *name = mt_exif_meaning(exif, type);
    if (g_strcmp0(numbers, "0 0 0 0 0 0") == 0)
        return MT_EXIF_FIRST(exif, LENS_MODEL, type);
    if (matches("^[0-9 ]*$", name))
        return MT_EXIF_FIRST(exif, "Exif.OlympusEq.LensModel", LENS_MODEL, type);
    return MT_EXIF_FIRST(exif, type);
}

/* An F-mount lens on a recent body has 0 for its Z-mount number. */
static const char *adapted_nikon_key(const mt_exif *exif)
{
    return mt_exif_number(exif, "Exif.NikonLd4.LensID", -1) == 0 ? "Exif.NikonLd4.LensIDNumber"
                                                                 : NULL;
}

static const char *naming_key(const mt_exif *exif)
{
    const char *key = canon_key(exif);
    key = key ? key : MT_EXIF_FIRST(exif, "Exif.PentaxDng.LensType", "Exif.Panasonic.LensType");
    key = key ? key : olympus_key(exif);
    key = key ? key : adapted_nikon_key(exif);
    return key ? key
               : MT_EXIF_FIRST(exif, "Exif.CanonCs.LensType", LENS_MODEL,
                               "Exif.NikonLd1.LensIDNumber", "Exif.NikonLd2.LensIDNumber",
                               "Exif.NikonLd3.LensIDNumber", "Exif.NikonLd4.LensID",
                               "Exif.Pentax.LensType", "Exif.Minolta.LensID",
                               "Exif.SonyMinolta.LensID", "Exif.Sony1.LensID", "Exif.Sony2.LensID",
                               "Exif.Samsung2.LensType", SPECIFICATION, "Exif.Nikon3.Lens");
}

static void append_range(GString *text, const char *format, const double ends[2])
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, g_ascii_formatd(number, sizeof number, format, ends[0]));
    if (ends[1] > ends[0])
        g_string_append_printf(text, "-%s",
                               g_ascii_formatd(number, sizeof number, format, ends[1]));
}

/* Such as "24-70mm F2.8", or NULL. Exiv2 0.27 has no words for Exif's own tag. */
static char *specified_name(const mt_exif *exif, const char *key)
{
    double ranges[4];
    if (mt_exif_numbers(exif, key, ranges, 4) != 4 || !(ranges[0] > 0))
        return NULL;
    GString *name = g_string_new(NULL);
    append_range(name, "%.5g", ranges);
    g_string_append(name, ranges[2] > 0 ? "mm F" : "mm");
    if (ranges[2] > 0)
        append_range(name, "%.2g", ranges + 2);
    return g_string_free(name, FALSE);
}

/* Where Exiv2 has no name for a number, it ends with that in brackets, or for Nikon's gives it
 * bare. */
static char *recorded_name(const mt_exif *exif)
{
    const char *key = naming_key(exif);
    g_autofree char *name =
        g_strcmp0(key, SPECIFICATION) == 0 ? specified_name(exif, key) : mt_exif_meaning(exif, key);
    if (matches("\\(\\d+\\)$", name) && MT_EXIF_FIRST(exif, LENS_MODEL))
        return mt_exif_text(exif, LENS_MODEL);
    g_autofree char *nikon =
        matches("^\\d+$", name) ? specified_name(exif, "Exif.Nikon3.Lens") : NULL;
    return nikon ? g_strconcat(MT_UNNAMED_LENS, nikon, NULL) : g_steal_pointer(&name);
}

/* The makers' own spellings become Lensfun's. */
static void respell(GString *name, const mt_exif *exif)
{
    static const char *const prefixes[][2] = {
        {"RF-S", "Canon RF-S "}, {"RF", "Canon RF "}, {"NIKKOR", "Nikkor"}, {"TAMRON", "Tamron"}};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(name->str, prefixes[i][0]))
            g_string_replace(name, prefixes[i][0], prefixes[i][1], 1);
    g_autofree char *maker = mt_exif_text(exif, "Exif.Photo.LensMake");
    if (g_strcmp0(maker, "SIGMA") == 0)
        g_string_prepend(name, "Sigma ");
}

char *mt_lens_name(const mt_exif *exif)
{
    char *stated = mt_exif_xmp_text(exif, NULL, "Xmp.exifEX.LensModel");
    if (stated)
        return stated;
    g_autofree char *recorded = recorded_name(exif);
    GString *name = g_string_new(recorded);
    respell(name, exif);
    return g_string_free(name, FALSE);
}
