#include "variables.h"

#include <math.h>
#include <string.h>

/* A variable goes by several names, which are listed with spaces between them. */
static gboolean is(const char *name, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)list, name);
}

static const mt_metadata *metadata_of(subject *s)
{
    if (s->metadata)
        return s->metadata;
    g_autofree char *path = s->o->sidecar ? g_strdup(s->o->sidecar) : mt_sidecar_find(s->path);
    g_autoptr(GBytes) sidecar = path ? mt_sidecar_file(path, NULL) : NULL;
    return s->metadata = mt_metadata_read(s->path, sidecar);
}

static const mt_photo_info *info_of(subject *s)
{
    return mt_metadata_get_info(metadata_of(s));
}

void subject_clear(subject *s)
{
    mt_metadata_free(s->metadata);
}

/* ---- Each of these returns NULL for a name that is not one of its own ---- */

static char *user_folder(GUserDirectory which, const char *usual)
{
    const char *folder = g_get_user_special_dir(which);
    return folder ? g_strdup(folder) : g_build_filename(g_get_home_dir(), usual, NULL);
}

static char *of_folders(subject *s, const char *name)
{
    if (is(name, "FILE.FOLDER FILE.DIRECTORY"))
        return g_path_get_dirname(s->path);
    if (is(name, "FOLDER.HOME HOME.FOLDER HOME"))
        return g_strdup(g_get_home_dir());
    if (is(name, "FOLDER.PICTURES PICTURES.FOLDER"))
        return user_folder(G_USER_DIRECTORY_PICTURES, "Pictures");
    if (is(name, "FOLDER.DESKTOP DESKTOP.FOLDER DESKTOP"))
        return user_folder(G_USER_DIRECTORY_DESKTOP, "Desktop");
    return NULL;
}

static char *of_file(subject *s, const char *name)
{
    g_autofree char *file = g_path_get_basename(s->path);
    const char *dot = strrchr(file, '.');
    if (is(name, "FILE.NAME IMAGE.BASENAME"))
        return dot ? g_strndup(file, dot - file) : g_strdup(file);
    if (is(name, "FILE.EXTENSION"))
        return g_strdup(dot ? dot + 1 : "");
    if (!is(name, "ROLL.NAME"))
        return NULL;
    g_autofree char *whole = g_canonicalize_filename(s->path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    return g_path_get_basename(folder);
}

/* SEQUENCE, SEQUENCEdigits, SEQUENCE[digits] or SEQUENCE[digits,first]. */
static char *of_sequence(subject *s, const char *name)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^SEQUENCE\\[?(\\d?)(?:,(\\d{1,9}))?\\]?$", name, 0, 0);
    if (!parts[0] || !parts[1])
        return NULL;
    const gint64 digits = g_ascii_strtoll(parts[1], NULL, 10);
    const gint64 first = parts[2] ? g_ascii_strtoll(parts[2], NULL, 10) : 0;
    return g_strdup_printf("%0*" G_GINT64_FORMAT, digits ? (int)digits : 4,
                           MAX(first, 1) + s->sequence - 1);
}

static char *of_batch(subject *s, const char *name)
{
    if (is(name, "ID IMAGE.ID"))
        return g_strdup_printf("%d", s->sequence);
    if (is(name, "WIDTH.MAX MAX.WIDTH"))
        return g_strdup_printf("%d", s->o->scaling.max_width);
    if (is(name, "HEIGHT.MAX MAX.HEIGHT"))
        return g_strdup_printf("%d", s->o->scaling.max_height);
    if (is(name, "USERNAME"))
        return g_strdup(g_get_user_name());
    if (is(name, "JOBCODE"))
        return g_strdup("export");
    return g_strdup(is(name, "VERSION") ? "0" : is(name, "VERSION.IF.MULTI") ? "" : NULL);
}

static char *of_time(subject *s, const char *name)
{
    static const struct {
        const char *names, *format;
    } units[] = {
        {"YEAR DATE.LONG.YEAR", "%Y"},
        {"YEAR.SHORT SHORT.YEAR DATE.SHORT.YEAR", "%y"},
        {"MONTH DATE.MONTH", "%m"},
        {"MONTH.SHORT DATE.SHORT.MONTH", "%b"},
        {"MONTH.LONG DATE.LONG.MONTH", "%B"},
        {"DAY DATE.DAY", "%d"},
        {"HOUR DATE.HOUR", "%H"},
        {"HOUR.AMPM DATE.HOUR.AMPM", "%I %p"},
        {"MINUTE DATE.MINUTE", "%M"},
        {"SECOND DATE.SECOND", "%S"},
        {"DATE", "%Y:%m:%d %H:%M:%S"},
    };
    const gboolean is_of_shot = g_str_has_prefix(name, "EXIF.");
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (is(is_of_shot ? name + strlen("EXIF.") : name, units[i].names)) {
            GDateTime *time = is_of_shot ? info_of(s)->taken : s->now;
            return time ? g_date_time_format(time, units[i].format) : g_strdup("");
        }
    return NULL;
}

/* As on a camera's dial: 1/250, 1/2.5, 0.4″ or 2″. */
static char *describe_exposure(double seconds)
{
    if (seconds <= 0)
        return g_strdup("");
    const double tenths = round(10 / seconds);
    if (seconds < 0.29)
        return g_strdup_printf("1/%.0f", 1 / seconds);
    if (seconds < 1 && 10 * tenths == round(100 / seconds))
        return g_strdup_printf("1/%g", tenths / 10);
    return g_strdup_printf("%g″", round(10 * seconds) / 10);
}

static char *of_camera(subject *s, const char *name)
{
    if (is(name, "EXIF.MAKER MAKER"))
        return g_strdup(info_of(s)->make);
    if (is(name, "EXIF.MODEL MODEL"))
        return g_strdup(info_of(s)->model);
    if (is(name, "EXIF.LENS LENS"))
        return g_strdup(info_of(s)->lens);
    if (is(name, "EXIF.ISO"))
        return g_strdup_printf("%.0f", info_of(s)->iso);
    if (is(name, "EXIF.EXPOSURE"))
        return describe_exposure(info_of(s)->exposure_time);
    if (is(name, "EXIF.EXPOSURE.BIAS"))
        return g_strdup_printf("%+.2f", info_of(s)->exposure_bias);
    if (is(name, "EXIF.APERTURE"))
        return g_strdup_printf("%.1f", info_of(s)->aperture);
    if (is(name, "EXIF.FOCAL.LENGTH"))
        return g_strdup_printf("%.1f", info_of(s)->focal_length);
    return NULL;
}

static char *of_description(subject *s, const char *name)
{
    static const struct {
        const char *name, *key, *otherwise;
    } properties[] = {
        {"TITLE", "Xmp.dc.title", ""},         {"DESCRIPTION", "Xmp.dc.description", ""},
        {"CREATOR", "Xmp.dc.creator", ""},     {"RIGHTS", "Xmp.dc.rights", ""},
        {"PUBLISHER", "Xmp.dc.publisher", ""}, {"VERSION.NAME", "Xmp.darktable.version_name", ""},
        {"STARS", "Xmp.xmp.Rating", "0"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(properties); i++)
        if (g_str_equal(name, properties[i].name) || g_str_equal(name, properties[i].key)) {
            char *text = mt_metadata_get_text(metadata_of(s), properties[i].key);
            return text ? text : g_strdup(properties[i].otherwise);
        }
    return NULL;
}

char *variable_value(subject *s, const char *name, gboolean *is_folder)
{
    static char *(*const texts[])(subject *, const char *) = {of_file, of_sequence, of_batch,
                                                              of_time, of_camera,   of_description};
    g_autofree char *dotted = g_strdelimit(g_strdup(name), "_", '.');
    char *value = of_folders(s, dotted);
    *is_folder = value != NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(texts) && !value; i++)
        value = texts[i](s, dotted);
    return value;
}
