#include "common/conf.h"

#include <string.h>

#include "metol/error.h"

static gboolean take(GHashTable *conf, const char *line)
{
    const char *sign = strchr(line, '=');
    if (sign)
        g_hash_table_insert(conf, g_strndup(line, sign - line), g_strdup(sign + 1));
    return sign != NULL;
}

GHashTable *mt_conf_new(const mt_settings *settings, GError **error)
{
    g_autoptr(GHashTable) conf = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *usual = g_build_filename(g_get_user_config_dir(), "darktable", NULL);
    const char *folder = settings->config_dir ? settings->config_dir : usual;
    g_autofree char *path = g_build_filename(folder, "darktablerc", NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit_set(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\r\n", -1);
    for (char **line = lines; *line; line++)
        take(conf, *line);

    for (const char *const *line = settings->conf; line && *line; line++)
        if (!take(conf, *line)) {
            mt_set_error(error, MT_ERROR_USAGE, "a preference is KEY=VALUE, not '%s'", *line);
            return NULL;
        }
    g_hash_table_insert(conf, g_strdup(MT_CONF_FOLDER), g_strdup(folder));
    return g_steal_pointer(&conf);
}

gboolean mt_conf_interpolator(GHashTable *conf, const char *key, mt_interpolator *interpolator,
                              GError **error)
{
    static const char *const names[] = {"bilinear", "bicubic", "lanczos2", "lanczos3"};
    const char *value = g_hash_table_lookup(conf, key);
    if (!value || !*value)
        return TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(value, names[i])) {
            *interpolator = MT_BILINEAR + i;
            return TRUE;
        }
    return mt_fail(error, MT_ERROR_USAGE, "%s is bilinear, bicubic, lanczos2 or lanczos3, not '%s'",
                   key, value);
}
