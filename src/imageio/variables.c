/* The variables that the names of exports and watermarks both have. */
#include "metol/variables.h"

#include <math.h>
#include <string.h>

gboolean mt_variable_is(const char *name, const char *names)
{
    g_autofree char *dotted = g_strdelimit(g_strdup(name), "_", '.');
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)list, dotted);
}

static char *user_folder(GUserDirectory which, const char *usual)
{
    const char *folder = g_get_user_special_dir(which);
    return folder ? g_strdup(folder) : g_build_filename(g_get_home_dir(), usual, NULL);
}

char *mt_folder_variable(const char *path, const char *name)
{
    if (mt_variable_is(name, "FILE.FOLDER FILE.DIRECTORY"))
        return g_path_get_dirname(path);
    if (mt_variable_is(name, "FOLDER.HOME HOME.FOLDER HOME"))
        return g_strdup(g_get_home_dir());
    if (mt_variable_is(name, "FOLDER.PICTURES PICTURES.FOLDER"))
        return user_folder(G_USER_DIRECTORY_PICTURES, "Pictures");
    if (mt_variable_is(name, "FOLDER.DESKTOP DESKTOP.FOLDER DESKTOP"))
        return user_folder(G_USER_DIRECTORY_DESKTOP, "Desktop");
    return NULL;
}

char *mt_file_variable(const char *path, const char *name)
{
    g_autofree char *file = g_path_get_basename(path);
    const char *dot = strrchr(file, '.');
    if (mt_variable_is(name, "FILE.NAME IMAGE.BASENAME"))
        return dot ? g_strndup(file, dot - file) : g_strdup(file);
    if (mt_variable_is(name, "FILE.EXTENSION"))
        return g_strdup(dot ? dot + 1 : "");
    if (!mt_variable_is(name, "ROLL.NAME"))
        return NULL;
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    return g_path_get_basename(folder);
}

char *mt_time_variable(GDateTime *time, const char *name)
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
    if (mt_variable_is(name, "MSEC"))
        return time ? g_strdup_printf("%03d", g_date_time_get_microsecond(time) / 1000)
                    : g_strdup("");
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++)
        if (mt_variable_is(name, units[i].names))
            return time ? g_date_time_format(time, units[i].format) : g_strdup("");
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

static char *of_camera(const mt_photo_info *info, const char *name)
{
    if (mt_variable_is(name, "EXIF.MAKER MAKER"))
        return g_strdup(info->make);
    if (mt_variable_is(name, "EXIF.MODEL MODEL"))
        return g_strdup(info->model);
    if (mt_variable_is(name, "EXIF.LENS LENS"))
        return g_strdup(info->lens);
    if (mt_variable_is(name, "EXIF.ISO"))
        return g_strdup_printf("%.0f", info->iso);
    if (mt_variable_is(name, "EXIF.EXPOSURE"))
        return describe_exposure(info->exposure_time);
    if (mt_variable_is(name, "EXIF.EXPOSURE.BIAS"))
        return g_strdup_printf("%+.2f", info->exposure_bias);
    if (mt_variable_is(name, "EXIF.APERTURE"))
        return g_strdup_printf("%.1f", info->aperture);
    if (mt_variable_is(name, "EXIF.FOCAL.LENGTH"))
        return g_strdup_printf("%.1f", info->focal_length);
    return NULL;
}

static char *of_description(const mt_metadata *metadata, const char *name)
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
        if (mt_variable_is(name, properties[i].name) || g_str_equal(name, properties[i].key)) {
            char *text = mt_metadata_get_text(metadata, properties[i].key);
            return text ? text : g_strdup(properties[i].otherwise);
        }
    return NULL;
}

char *mt_metadata_variable(const mt_metadata *metadata, const char *name)
{
    const mt_photo_info *info = mt_metadata_get_info(metadata);
    char *value = g_str_has_prefix(name, "EXIF.") || g_str_has_prefix(name, "EXIF_")
                      ? mt_time_variable(info->taken, name + strlen("EXIF."))
                      : NULL;
    value = value ? value : of_camera(info, name);
    return value ? value : of_description(metadata, name);
}
