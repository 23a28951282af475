/* The group has a preset's keys, as in exports.ini, and two of its own. */
#include "model/last_export.h"

#include "base/keyfiles.h"

#define FILE_NAME "editor.ini"
#define GROUP "export"

static const char *const keys[] = {"folder",  "pattern",  "format",    "size",     "resolution",
                                   "upscale", "hq",       "draft",     "sharpen",  "profile",
                                   "intent",  "style",    "watermark", "bpp",      "quality",
                                   "chroma",  "compress", "omit",      "overwrite"};

/* Removes it. NULL if it is not there. */
static char *take(GKeyFile *file, const char *key)
{
    char *value = g_key_file_get_string(file, GROUP, key, NULL);
    g_key_file_remove_key(file, GROUP, key, NULL);
    return value;
}

/* The first release had `bits`, `width`, `height` and `metadata`. */
static void upgrade(GKeyFile *file)
{
    g_autofree char *bits = take(file, "bits"), *metadata = take(file, "metadata"),
                    *width = take(file, "width"), *height = take(file, "height");
    g_autofree char *size = g_strjoin("x", width ? width : "0", height ? height : "0", NULL);
    if (bits)
        g_key_file_set_string(file, GROUP, "bpp", bits);
    if (width || height)
        g_key_file_set_string(file, GROUP, "size", size);
    if (metadata)
        g_key_file_set_string(file, GROUP, "omit",
                              g_str_equal(metadata, "none")          ? "all"
                              : g_str_equal(metadata, "no-location") ? "location"
                                                                     : "");
}

/* A value that makes no sense is reported, and the others still count. */
LastExport last_export_load(GError **error)
{
    LastExport last = {mt_export_preset_new()};
    mt_export_preset_set(last.preset, "folder", "exported", NULL);
    g_autoptr(GKeyFile) file = keyfile_load(FILE_NAME, error);
    if (!file)
        return last;
    upgrade(file);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *value = g_key_file_get_string(file, GROUP, keys[i], NULL);
        if (value)
            mt_export_preset_set(last.preset, keys[i], value, *error ? NULL : error);
    }
    g_prefix_error(error, FILE_NAME ": ");
    last.name = g_key_file_get_string(file, GROUP, "preset", NULL);
    last.allow_missing = g_key_file_get_boolean(file, GROUP, "allow-missing", NULL);
    return last;
}

/* A file that cannot be read is left as it is. */
gboolean last_export_save(const LastExport *last, GError **error)
{
    g_autoptr(GKeyFile) file = keyfile_load(FILE_NAME, error);
    if (!file)
        return FALSE;
    upgrade(file);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *value = mt_export_preset_get(last->preset, keys[i]);
        g_key_file_set_string(file, GROUP, keys[i], value);
    }
    g_key_file_set_string(file, GROUP, "preset", last->name ? last->name : "");
    g_key_file_set_boolean(file, GROUP, "allow-missing", last->allow_missing);
    return keyfile_save(file, FILE_NAME, error);
}

void last_export_clear(LastExport *last)
{
    g_clear_pointer(&last->preset, mt_export_preset_free);
    g_clear_pointer(&last->name, g_free);
}
