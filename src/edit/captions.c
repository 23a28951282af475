#include "edit/captions.h"

#include <string.h>

#include "edit/annotations.h"
#include "edit/keywords.h"
#include "edit/privacy.h"
#include "imageio/lens_info.h"
#include "imageio/metadata.h"
#include "imageio/shot_time.h"
#include "metol/photo.h"
#include "metol/variables.h"

typedef struct {
    const mt_context *context; /* or NULL */
    const mt_lens_info *lens;
    mt_metadata metadata; /* borrowed, with the sidecar that counts */
} subject;

/* Each function named of_... returns NULL for a name that is not one of its own. */

static char *or_empty(char *text)
{
    return text ? text : g_strdup("");
}

/* With a point, whatever the locale. */
static char *decimal(const char *format, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(isnan(value) ? "" : g_ascii_formatd(digits, sizeof digits, format, value));
}

/* ---- The place ---- */

/* In degrees, or NaN. XMP has "48,51.5N" or "48,51,30N", and Exif three numbers and a letter. */
static double coordinate(const subject *s, const char *axis)
{
    g_autofree char *property = g_strconcat("Xmp.exif.GPS", axis, NULL);
    g_autofree char *tag = g_strconcat("Exif.GPSInfo.GPS", axis, NULL);
    g_autofree char *side_tag = g_strconcat(tag, "Ref", NULL);
    g_autofree char *text = mt_metadata_get_text(&s->metadata, property);
    double parts[3] = {0};
    if (text) {
        g_auto(GStrv) words = g_strsplit(text, ",", G_N_ELEMENTS(parts));
        for (int i = 0; words[i]; i++)
            parts[i] = g_ascii_strtod(words[i], NULL);
    } else if (mt_exif_numbers(s->metadata.exif, tag, parts, G_N_ELEMENTS(parts))) {
        text = mt_exif_text(s->metadata.exif, side_tag);
    }
    const double degrees = parts[0] + parts[1] / 60 + parts[2] / 3600;
    return !text || !(fabs(degrees) <= 180) ? NAN : strpbrk(text, "SW") ? -degrees : degrees;
}

/* As in "N 48° 51.500'". `sides` has the positive one first. */
static char *describe_coordinate(double degrees, const char *sides, int digits)
{
    if (isnan(degrees))
        return g_strdup("");
    g_autofree char *minutes = decimal("%06.3f", 60 * fmod(fabs(degrees), 1));
    return g_strdup_printf("%c %0*d° %s'", sides[degrees < 0], digits, (int)fabs(degrees), minutes);
}

/* In metres, or NaN. */
static double elevation(const subject *s)
{
    g_autofree char *height = mt_metadata_get_text(&s->metadata, "Xmp.exif.GPSAltitude");
    g_autofree char *side = mt_metadata_get_text(&s->metadata, "Xmp.exif.GPSAltitudeRef");
    if (!height) {
        height = mt_exif_text(s->metadata.exif, "Exif.GPSInfo.GPSAltitude");
        g_free(side);
        side = mt_exif_text(s->metadata.exif, "Exif.GPSInfo.GPSAltitudeRef");
    }
    if (!height)
        return NAN;
    char *rest;
    const double count = g_ascii_strtod(height, &rest);
    return (g_strcmp0(side, "1") ? count : -count) /
           (*rest == '/' ? g_ascii_strtod(rest + 1, NULL) : 1);
}

static char *of_place(const subject *s, const char *name)
{
    if (mt_variable_is(name, "LATITUDE GPS.LATITUDE"))
        return describe_coordinate(coordinate(s, "Latitude"), "NS", 2);
    if (mt_variable_is(name, "LONGITUDE GPS.LONGITUDE"))
        return describe_coordinate(coordinate(s, "Longitude"), "EW", 3);
    if (mt_variable_is(name, "ELEVATION GPS.ELEVATION"))
        return decimal("%.2f", elevation(s));
    if (mt_variable_is(name, "GPS.LOCATION.ICON"))
        return g_strdup(isnan(coordinate(s, "Latitude") + coordinate(s, "Longitude")) ? "" : "📌");
    if (!mt_variable_is(name, "GPS.LOCATION"))
        return NULL;
    GString *text = g_string_new(NULL);
    for (const char *const *part = MT_LIST("LATITUDE", "LONGITUDE", "ELEVATION"); *part; part++) {
        g_autofree char *value = of_place(s, *part);
        g_string_append_printf(text, "%s%s", text->len && *value ? ", " : "", value);
    }
    return g_string_free(text, FALSE);
}

/* ---- Keywords and labels ---- */

/* The items of one of the lists of keywords, without those that the user keeps private. */
static GPtrArray *listed(const subject *s, const char *property)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(xmlDoc) document = mt_xmp_parse(s->metadata.sidecar, NULL);
    if (!document)
        return texts;
    mt_annotations_adopt(mt_xmp_root(document), &s->metadata);
    g_auto(mt_privacy) privacy = s->context ? mt_privacy_read(s->context) : (mt_privacy){0};
    mt_keywords_prune(mt_xmp_root(document), privacy.tags, FALSE);
    g_autoptr(GPtrArray) items =
        mt_property_items(mt_property_find(mt_xmp_root(document), property));
    for (guint i = 0; i < items->len; i++)
        g_ptr_array_add(texts, mt_xml_text(items->pdata[i]));
    return texts;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* In order, and each once. Frees `texts`. */
static char *joined(GPtrArray *texts, const char *separator)
{
    GString *all = g_string_new(NULL);
    g_ptr_array_sort(texts, compare_texts);
    for (guint i = 0; i < texts->len; i++)
        if (i == 0 || !g_str_equal(texts->pdata[i], texts->pdata[i - 1]))
            g_string_append(g_string_append(all, i ? separator : ""), texts->pdata[i]);
    g_ptr_array_unref(texts);
    return g_string_free(all, FALSE);
}

/* CATEGORY[level,path] or CATEGORYlevel(path): the keywords that lie so far below a path. */
static char *of_category(const subject *s, const char *name)
{
    g_auto(GStrv) parts = g_regex_split_simple("^CATEGORY\\[?(\\d)[,(](.*)[])]$", name, 0, 0);
    if (g_strv_length(parts) < 3)
        return NULL;
    const guint level = g_ascii_digit_value(*parts[1]);
    g_autofree char *above = g_strconcat(parts[2], "|", NULL);
    g_autoptr(GPtrArray) paths = listed(s, "hierarchicalSubject");
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_auto(GStrv) words =
            g_strsplit(g_str_has_prefix(path, above) ? path + strlen(above) : "", "|", -1);
        if (level < g_strv_length(words))
            g_ptr_array_add(found, g_strdup(words[level]));
    }
    return joined(found, ",");
}

static char *describe_labels(mt_label labels)
{
    GString *text = g_string_new(NULL);
    for (unsigned label = 1; label & MT_ALL_LABELS; label <<= 1)
        if (labels & label)
            g_string_append_printf(text, "%s%s", text->len ? "," : "", mt_label_name(label));
    return g_string_free(text, FALSE);
}

static char *of_annotations(const subject *s, const char *name)
{
    static const char labels[] = "LABELS LABELS.ICONS LABELS.COLORICONS";
    static const char icons[] = "RATING.ICONS Xmp.xmp.Rating";
    if (!mt_variable_is(name, labels) && !mt_variable_is(name, icons) &&
        !mt_variable_is(name, "STARS TITLE DESCRIPTION CREATOR RIGHTS VERSION.NAME"))
        return NULL;
    g_autoptr(mt_annotations) a = mt_annotations_read(s->metadata.sidecar, &s->metadata);
    if (mt_variable_is(name, labels))
        return describe_labels(a->labels);
    if (mt_variable_is(name, icons))
        return a->rating < 0 ? g_strdup("X") : g_strndup("★★★★★", a->rating * strlen("★"));
    if (mt_variable_is(name, "STARS"))
        return g_strdup_printf("%d", a->rating);
    return g_strdup(mt_variable_is(name, "TITLE")         ? a->title
                    : mt_variable_is(name, "DESCRIPTION") ? a->description
                    : mt_variable_is(name, "CREATOR")     ? a->creator
                    : mt_variable_is(name, "RIGHTS")      ? a->rights
                                                          : a->version_name);
}

static char *of_keywords(const subject *s, const char *name)
{
    if (mt_variable_is(name, "TAGS IMAGE.TAGS"))
        return joined(listed(s, "subject"), ", ");
    if (mt_variable_is(name, "IMAGE.TAGS.HIERARCHY"))
        return joined(listed(s, "hierarchicalSubject"), ", ");
    return g_str_has_prefix(name, "Xmp.") ? or_empty(mt_metadata_get_text(&s->metadata, name))
                                          : of_category(s, name);
}

/* ---- The shot ---- */

static char *of_lens(const subject *s, const char *name)
{
    const mt_lens_info *lens = s->lens;
    if (mt_variable_is(name, "EXIF.CROP.FACTOR"))
        return decimal("%.1f", lens->crop_factor);
    if (mt_variable_is(name, "EXIF.FOCAL.LENGTH.EQUIV"))
        return decimal("%.1f", lens->crop_factor * lens->focal_length);
    return mt_variable_is(name, "EXIF.FOCUS.DISTANCE") ? decimal("%.2f", lens->distance) : NULL;
}

static char *summarise_settings(const subject *s)
{
    const mt_photo_info *info = &s->metadata.info;
    g_autofree char *time = mt_metadata_variable(&s->metadata, "EXIF.EXPOSURE");
    g_autofree char *aperture = decimal("%.1f", info->aperture);
    return g_strdup_printf("%s f/%s %.0fmm ISO %.0f", time, aperture, floor(info->focal_length),
                           info->iso);
}

static char *of_settings(const subject *s, const char *name)
{
    const mt_exif *exif = s->metadata.exif;
    const double flash = mt_exif_number(exif, "Exif.Photo.Flash", -1);
    const gboolean has_fired = fmod(flash, 2) == 1;
    if (mt_variable_is(name, "EXIF.FLASH"))
        return g_strdup(flash < 0 ? "no info" : has_fired ? "yes" : "no");
    if (mt_variable_is(name, "EXIF.FLASH.ICON"))
        return g_strdup(has_fired ? "⚡" : "");
    if (mt_variable_is(name, "EXIF.WHITEBALANCE"))
        return or_empty(mt_exif_white_balance(exif));
    const char *key = mt_variable_is(name, "EXIF.EXPOSURE.PROGRAM") ? "Exif.Photo.ExposureProgram"
                      : mt_variable_is(name, "EXIF.METERING")       ? "Exif.Photo.MeteringMode"
                                                                    : NULL;
    if (key)
        return or_empty(mt_exif_number(exif, key, 0) != 0 ? mt_exif_meaning(exif, key) : NULL);
    return mt_variable_is(name, "IMAGE.EXIF") ? summarise_settings(s) : NULL;
}

char *mt_size_variable(const mt_photo *photo, int width, int height, const char *name)
{
    const struct {
        const char *names;
        int pixels;
    } sizes[] = {
        {"WIDTH.SENSOR SENSOR.WIDTH", photo->pixels.width},
        {"HEIGHT.SENSOR SENSOR.HEIGHT", photo->pixels.height},
        {"WIDTH.RAW RAW.WIDTH", photo->usable.width},
        {"HEIGHT.RAW RAW.HEIGHT", photo->usable.height},
        {"WIDTH.CROP CROP.WIDTH WIDTH.EXPORT EXPORT.WIDTH", width},
        {"HEIGHT.CROP CROP.HEIGHT HEIGHT.EXPORT EXPORT.HEIGHT", height},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (mt_variable_is(name, sizes[i].names))
            return g_strdup_printf("%d", sizes[i].pixels);
    return NULL;
}

static char *of_file(const subject *s, const char *name)
{
    const char *path = s->metadata.path ? s->metadata.path : "";
    if (mt_variable_is(name, "IMAGE.FILENAME"))
        return g_strdup(path);
    char *value = mt_folder_variable(path, name);
    return value ? value : mt_file_variable(path, name);
}

/* Both Exif and a sidecar give a second's decimals. */
static char *milliseconds(const subject *s)
{
    mt_shot_time time;
    g_autofree char *decimals =
        mt_shot_time_read(&time, s->metadata.sidecar)
            ? g_strdup(time.fraction)
            : or_empty(mt_exif_text(s->metadata.exif, "Exif.Photo.SubSecTimeOriginal"));
    g_autofree char *padded = g_strconcat(decimals, "000", NULL);
    return g_strndup(padded, 3);
}

static char *of_shot(const subject *s, const char *name)
{
    GDateTime *taken = s->metadata.info.taken;
    if (mt_variable_is(name, "EXIF.MSEC"))
        return milliseconds(s);
    const char *format = mt_variable_is(name, "EXIF.DATE.REGIONAL")   ? "%x"
                         : mt_variable_is(name, "EXIF.TIME.REGIONAL") ? "%X"
                                                                      : NULL;
    return format ? or_empty(taken ? g_date_time_format(taken, format) : NULL)
                  : mt_metadata_variable(&s->metadata, name);
}

static char *of_today(const char *name)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return mt_variable_is(name, "USERNAME") ? g_strdup(g_get_user_name())
                                            : mt_time_variable(now, name);
}

static char *of_photo(const subject *s, const char *name)
{
    static char *(*const sources[])(const subject *, const char *) = {
        of_lens, of_settings, of_place, of_annotations, of_keywords, of_shot};
    char *value = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(sources) && !value; i++)
        value = sources[i](s, name);
    return value;
}

char *mt_shot_variable(const mt_context *context, const mt_metadata *metadata, const char *name)
{
    mt_lens_info lens = {0};
    mt_lens_info_read(&lens, metadata->exif);
    return of_photo(&(subject){context, &lens, *metadata}, name);
}

char *mt_caption_variable(const mt_edit *edit, const mt_signal *picture, const char *name)
{
    const mt_photo *photo = edit->photo;
    g_autoptr(mt_metadata) none = photo->metadata ? NULL : mt_metadata_read("", NULL);
    subject s = {edit->context, &photo->lens, *(photo->metadata ? photo->metadata : none)};
    s.metadata.sidecar = edit->packet;
    mt_shot_time time;
    g_autoptr(GDateTime) corrected =
        mt_shot_time_read(&time, edit->packet) ? mt_shot_time_as_utc(&time) : NULL;
    if (corrected)
        s.metadata.info.taken = corrected;

    char *value = of_today(name);
    value = value ? value : of_file(&s, name);
    value =
        value ? value : mt_size_variable(photo, picture->full_width, picture->full_height, name);
    return value ? value : of_photo(&s, name);
}
